#pragma once

#include "Passages.h"
#include "cardeck/site/VehicleState.h"

#include <unordered_map>

namespace simwright::cardeck {

/// What counts as a passage, a stop and a slow passage.
struct TruthRules {
    /// A vehicle is under a post while its outline is within this of the post's spot.
    double reach = 0;
    Time shortestStop{};
    double slowSpeed = 0;
};

/// Writes down the true passages. It spends time only on the vehicles that changed.
class Witness {
public:
    /// `posts` and `passages` outlive it.
    Witness(const Posts& posts, const TruthRules& rules, Passages& passages);

    void observe(Time now, const Truth& truth);
    /// Notes the stops that are still going on.
    void finish(Time now);

private:
    struct Visit {
        PostId post{};
        std::size_t passage = 0;
        double travelled = 0;
    };

    struct Watched {
        std::vector<Visit> visits;
        std::optional<Time> standingSince;
        Vec3 position;
    };

    void follow(Time now, const Booking& booking, const VehicleState& state, Watched& vehicle);
    void noteStop(Time now, const Watched& vehicle);
    void close(Time now, const Visit& visit);
    void findPostsOver(const Footprint& footprint);

    const Posts& posts_;
    TruthRules rules_;
    Passages& passages_;
    /// The posts in each square of the plan. Only looked up, so its order does not matter.
    std::unordered_map<std::int64_t, std::vector<PostId>> squares_;
    List<VehicleId, Watched> vehicles_;
    std::vector<PostId> over_;
};

/// The share of the vehicles on board that have a track of their own in their lane, within 5 m. Empty if
/// there are none.
std::optional<double> locatedShare(const Truth& truth, const std::vector<Track>& tracks);

} // namespace simwright::cardeck
