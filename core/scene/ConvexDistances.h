#pragma once

#include <simwright/SolidDistances.h>

namespace simwright {

/// By Bullet's GJK and EPA. It keeps the hull of each mesh.
class ConvexDistances : public SolidDistances {
public:
    ConvexDistances();
    ~ConvexDistances() override;

    std::optional<Contact> between(const Geometry& solid, const Pose& pose, const Geometry& other,
                                   const Pose& otherPose, double margin) override;

private:
    struct Hulls;
    std::unique_ptr<Hulls> hulls_;
};

} // namespace simwright
