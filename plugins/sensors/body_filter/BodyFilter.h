#pragma once

#include <simwright/Scene.h>
#include <simwright/Settings.h>

namespace simwright {

/// Which bodies a sensor reports, by their category.
class BodyFilter {
public:
    /// `own`, followed by the filter's properties.
    static Schema after(Schema own);

    /// Throws InputError if a category is both wanted and ignored.
    explicit BodyFilter(const Settings& settings);

    bool accepts(const Body& body) const;
    bool countsFloor() const { return countsFloor_; }

private:
    QStringList wanted_;
    QStringList ignored_;
    bool countsFloor_;
};

bool isFloor(const Body& body);

/// Whether a surface with this outward normal is level enough to stand on.
inline bool facesUp(const Vec3& normal)
{
    return normal.z > 0.8;
}

/// The direction of a point, anticlockwise from the sensor's +X. It is 0 on the sensor's Z axis.
double bearingOf(const Vec3& point, const Pose& sensor);

} // namespace simwright
