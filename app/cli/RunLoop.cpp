#include "app/cli/RunLoop.h"

#include "app/cli/Console.h"

namespace simwright::cli {

RunLoop::RunLoop(Simulation& simulation, bool isRealtime)
    : simulation_(simulation), isRealtime_(isRealtime), links_(simulation, isRealtime, [this] { wake(); })
{
    for (const QString& line : links_.announcements())
        printNote(line);
}

void RunLoop::runToEnd(RecordingWriter* recording)
{
    constexpr auto flushInterval = std::chrono::milliseconds(500);
    ProgressLine progress("running");
    Clock::time_point lastFlush = Clock::now();
    // When the run would have begun, had it always kept pace with the wall clock.
    Clock::time_point start = lastFlush;
    while (!simulation_.isOver()) {
        const Pace pace = links_.exchange();
        if (simulation_.isOver())
            break;
        if (pace != Pace::Free)
            start = Clock::now() - simulation_.now();
        if (pace == Pace::Hold)
            sleepUntil(Clock::time_point::max());
        else if (isRealtime_ && Clock::now() < start + simulation_.now())
            sleepUntil(start + simulation_.now());
        else
            simulation_.tick();
        progress.show(toSeconds(simulation_.now()) / toSeconds(simulation_.duration()));
        if (recording && Clock::now() - lastFlush >= flushInterval) {
            recording->flush();
            lastFlush = Clock::now();
        }
    }
    links_.close();
}

void RunLoop::wake()
{
    const std::scoped_lock lock(mutex_);
    isWoken_ = true;
    woken_.notify_one();
}

void RunLoop::sleepUntil(Clock::time_point deadline)
{
    std::unique_lock lock(mutex_);
    woken_.wait_until(lock, std::min(deadline, Clock::now() + Links::longestWait),
                      [this] { return std::exchange(isWoken_, false); });
}

} // namespace simwright::cli
