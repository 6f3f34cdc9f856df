#pragma once

#include <armlab/figure/Model.h>
#include <simwright/armlab/Chain.h>

// What is drawn with lines: the effector's trace and reach, and a figure that is not really there.
namespace simwright::armlab {

/// The way that an effector has come, in a bounded number of segments, since every drawing is recorded.
class Trail {
public:
    explicit Trail(std::size_t mostSegments) : mostSegments_(mostSegments) {}

    /// When it is full it `forgets` its oldest part, or else becomes coarser.
    void extend(const Vec3& from, const Vec3& to, bool forgets);
    Shape shape(const Color& color) const;

private:
    std::size_t mostSegments_;
    std::vector<Vec3> ends_;
    /// How many extensions make one segment, and how many the last has.
    std::size_t stride_ = 1;
    std::size_t inLast_ = 0;
};

/// The disc that a planar chain of hinges cannot reach beyond. Empty for any other chain.
Shapes reachMarks(const Chain& chain, std::span<const Pose> poses);

/// A line for each link and a dot for each joint.
Shapes skeleton(const Model& model, std::span<const Pose> poses, const Color& color, const QString& layer);

} // namespace simwright::armlab
