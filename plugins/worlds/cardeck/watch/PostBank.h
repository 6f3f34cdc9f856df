#pragma once

#include <simwright/Units.h>
#include <simwright/cardeck/Detector.h>

namespace simwright::cardeck {

/// A post at `position` that looks along `axis`, which must point down. It is placed on the highest floor or
/// ramp below it, and over the nearest lane there that holds its spot. Empty if there is no deck below it.
std::optional<Post> placePost(const Site& site, const Vec3& position, const Vec3& axis);

/// The sensors that watch the decks: those fixed to a deck or to the world, with a range that looks down or
/// with a presence flag.
class PostBank {
public:
    PostBank() = default;
    PostBank(const Site& site, std::span<const SensorInfo> sensors);

    const Posts& posts() const { return posts_; }
    SensorId sensorOf(PostId post) const { return feeds_[post].sensor; }

    /// Fills `ranges` with what has arrived since the last call.
    void read(const RunContext& context, List<PostId, double>& ranges);

private:
    struct Feed {
        SensorId sensor{};
        int channel = 0;
        Conversion toMetres;
        /// What a presence sensor reads while it is clear. 0 for a ranger.
        double clearRange = 0;
        Time lastRead = Time::min();
    };

    void bind(const Site& site, const SensorInfo& sensor, const Pose& pose);

    Posts posts_;
    List<PostId, Feed> feeds_;
};

/// A presence flag as a post reads it.
inline double presenceRange(double flag, double clearRange)
{
    return isNotSent(flag) ? notSent : (isValue(flag) && flag != 0 ? 0 : clearRange);
}

} // namespace simwright::cardeck
