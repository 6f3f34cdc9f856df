#include "Result.h"

#include <simwright/warehouse/Planner.h>

using namespace simwright;
using namespace simwright::warehouse;

namespace {

/// Beside the contest's W, F, R and C, it knows e, s, w and n for four-way moves.
class ReplayPlanner final : public Planner {
public:
    static constexpr const char* key = "actualPaths";

    explicit ReplayPlanner(std::vector<QStringList> paths) : paths_(std::move(paths)) {}

    void begin(const Grid& /*grid*/, const MoveRules& /*rules*/) override {}

    void step(const Traffic& /*traffic*/, std::span<Action> actions) override
    {
        for (std::size_t robot = 0; robot < paths_.size(); ++robot)
            actions[robot] =
                static_cast<Action>(QString("WFRCeswn").indexOf(paths_[robot].value(step_, "W")));
        ++step_;
    }

private:
    std::vector<QStringList> paths_;
    int step_ = 0;
};

} // namespace

SIMWRIGHT_PLUGIN(ReplayPlugin<ReplayPlanner>)
