#include "MeshFile.h"

namespace simwright::formats {

TriangleMesh readMesh(const QString& file)
{
    return file.endsWith(".obj", Qt::CaseInsensitive) ? readObj(file) : readStl(file);
}

TriangleMesh toWorldAxes(TriangleMesh mesh, double scale, bool yIsUp)
{
    for (Vec3& vertex : mesh.vertices)
        vertex = (yIsUp ? Vec3{vertex.x, -vertex.z, vertex.y} : vertex) * scale;
    return mesh;
}

} // namespace simwright::formats
