#include "Bytes.h"
#include "MeshFile.h"
#include "MeshText.h"
#include "Words.h"

#include <QtEndian>

namespace simwright::formats {
namespace {

constexpr qint64 countOffset = 80;
constexpr qint64 headerBytes = 84;
constexpr qint64 triangleBytes = 50;
constexpr qint64 vectorBytes = 12;

/// Joins the last three vertices.
void addTriangle(TriangleMesh& mesh)
{
    const auto end = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.triangles.push_back({end - 3, end - 2, end - 1});
}

qint64 claimedTriangles(const QByteArray& bytes)
{
    return bytes.size() < headerBytes ? 0 : qFromLittleEndian<quint32>(bytes.constData() + countOffset);
}

/// Many binary files begin with "solid" too, so the size decides first.
bool isAscii(const QByteArray& bytes)
{
    if (bytes.size() == headerBytes + claimedTriangles(bytes) * triangleBytes)
        return false;
    const QByteArray head = decodeText(bytes.left(1024)).toLower();
    return !head.contains('\0') && (head.contains("solid") || head.contains("facet"));
}

TriangleMesh readBinary(const QString& file, const QByteArray& bytes)
{
    if (bytes.size() < headerBytes)
        throw InputError(file, bytePlace(bytes.size()), "the file ends before an STL header does");
    const qint64 count = claimedTriangles(bytes);
    if (const qint64 held = (bytes.size() - headerBytes) / triangleBytes; held < count) {
        throw InputError(
            file, bytePlace(countOffset),
            QStringLiteral(
                "the header counts %1 triangles and the file holds %2, so it is cut short or not STL")
                .arg(count)
                .arg(held));
    }
    const auto coordinate = [&](qint64 offset) {
        const double value = qFromLittleEndian<float>(bytes.constData() + offset);
        if (!isCoordinate(value))
            throw InputError(file, bytePlace(offset), QStringLiteral("%1 is not a coordinate").arg(value));
        return value;
    };
    TriangleMesh mesh;
    for (qint64 triangle = 0; triangle < count; ++triangle) {
        // The normal comes first.
        for (qint64 corner = 1; corner <= 3; ++corner) {
            const qint64 at = headerBytes + triangle * triangleBytes + corner * vectorBytes;
            mesh.vertices.push_back({coordinate(at), coordinate(at + 4), coordinate(at + 8)});
        }
        addTriangle(mesh);
    }
    return mesh;
}

TriangleMesh readAscii(const QString& file)
{
    TriangleMesh mesh;
    MeshText text(file);
    const auto looseVertices = [&] { return mesh.vertices.size() - 3 * mesh.triangles.size(); };
    bool isOpen = false;
    while (text.next()) {
        if (text.is("vertex")) {
            mesh.vertices.push_back(text.vertex());
        } else if (text.is("endloop")) {
            if (looseVertices() != 3)
                throw text.error(QStringLiteral("a facet needs 3 vertices, not %1").arg(looseVertices()));
            addTriangle(mesh);
        } else if (text.is("solid") || text.is("endsolid")) {
            isOpen = text.is("solid");
        } else if (!text.is("facet") && !text.is("outer") && !text.is("endfacet") && !text.is("color") &&
                   isOpen) {
            throw text.error(inQuotes(text.words().front()) + " is not an STL keyword");
        }
    }
    if (isOpen || looseVertices() > 0)
        throw text.error("the file ends before endsolid, so it is cut short");
    return mesh;
}

} // namespace

TriangleMesh readStl(const QString& file)
{
    const QByteArray bytes = readBytes(file);
    TriangleMesh mesh = isAscii(bytes) ? readAscii(file) : readBinary(file, bytes);
    if (mesh.triangles.empty())
        throw InputError(file, {}, "the mesh has no triangles");
    return mesh;
}

} // namespace simwright::formats
