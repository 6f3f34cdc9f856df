#include "Result.h"

#include <simwright/warehouse/Assigner.h>

#include <map>
#include <utility>

using namespace simwright;
using namespace simwright::warehouse;

namespace {

class ReplayAssigner final : public Assigner {
public:
    static constexpr const char* key = "actualSchedule";

    /// An entry is "step:task", where step 1 starts at time 0.
    explicit ReplayAssigner(std::vector<QStringList> schedule)
    {
        for (std::size_t robot = 0; robot < schedule.size(); ++robot) {
            for (const QString& entry : schedule[robot])
                changes_[std::chrono::seconds(entry.section(':', 0, 0).toInt() - 1)].push_back(
                    {static_cast<RobotId>(robot), static_cast<TaskId>(entry.section(':', 1).toInt())});
        }
    }

    std::vector<Assignment> assign(Board& board) override { return std::exchange(changes_[board.now()], {}); }

private:
    std::map<Time, std::vector<Assignment>> changes_;
};

} // namespace

SIMWRIGHT_PLUGIN(ReplayPlugin<ReplayAssigner>)
