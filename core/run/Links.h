#pragma once

#include "core/run/Simulation.h"

#include <simwright/Link.h>

namespace simwright {

/// The open links of one run to outside programs. A run without this object reaches nothing outside, and
/// nor does that of a recording, which has the outside's commands in its script.
class Links {
public:
    /// Whoever waits between ticks calls `exchange` at least this often.
    static constexpr std::chrono::milliseconds longestWait{200};

    /// Opens those that want to. They call `wake`, from any thread, to ask for an exchange.
    Links(Simulation& simulation, bool isLive, std::function<void()> wake);
    /// Closes them, if the run was cut short.
    ~Links();

    bool isEmpty() const { return open_.empty(); }
    /// A line for each, such as its address.
    const QStringList& announcements() const { return announcements_; }

    /// Lets each serve its program. The run may be over afterwards.
    Pace exchange(bool isPaused = false);
    /// Call it before Simulation::finish.
    void close();

private:
    class Host;

    Simulation& simulation_;
    bool isLive_;
    bool isPaused_ = false;
    std::function<void()> wake_;
    QStringList announcements_;
    std::vector<std::unique_ptr<Host>> open_;
};

} // namespace simwright
