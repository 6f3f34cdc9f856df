#include "warehouse/drive/StepTimer.h"

#include <algorithm>
#include <ctime>

namespace simwright::warehouse {
namespace {

Time threadTime()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + Time(time.tv_nsec);
}

} // namespace

void StepTimer::start()
{
    startedAt_ = threadTime();
}

void StepTimer::stop()
{
    if (!startedAt_)
        return;
    const Time spent = threadTime() - *startedAt_;
    startedAt_.reset();
    total_ += spent;
    worst_ = std::max(worst_, spent);
    ++count_;
}

void StepTimer::report(RunContext& context, const QString& name) const
{
    if (count_ == 0)
        return;
    context.setTiming(name + "_mean_ms", 1e3 * toSeconds(total_) / count_);
    context.setTiming(name + "_worst_ms", 1e3 * toSeconds(worst_));
}

} // namespace simwright::warehouse
