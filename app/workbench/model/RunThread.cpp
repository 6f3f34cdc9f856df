#include "app/workbench/model/RunThread.h"

#include "app/workbench/model/Job.h"

namespace simwright {

RunThread::RunThread(Scenario scenario, Resources& resources)
    : thread_([this, scenario = std::move(scenario), &resources] { run(scenario, resources); })
{
}

RunThread::~RunThread()
{
    stop();
    thread_.join();
}

void RunThread::allow(Time time)
{
    const std::scoped_lock lock(mutex_);
    allowed_ = time;
    wake_.notify_one();
}

void RunThread::command(QJsonObject command)
{
    const std::scoped_lock lock(mutex_);
    commands_.push_back(std::move(command));
}

void RunThread::stop()
{
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
}

RunThread::Status RunThread::status() const
{
    const std::scoped_lock lock(mutex_);
    return status_;
}

bool RunThread::awaitTick(Simulation& simulation)
{
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return stopping_ || simulation.now() < allowed_; });
    const bool goOn = !stopping_;
    const std::vector<QJsonObject> commands = std::exchange(commands_, {});
    lock.unlock();
    for (const QJsonObject& command : commands) {
        try {
            simulation.command(command);
        } catch (const InputError& refusal) {
            const std::scoped_lock relock(mutex_);
            status_.problems.emplace_back(refusal.problem()).severity = Severity::Warning;
        }
    }
    return goOn;
}

void RunThread::run(const Scenario& scenario, Resources& resources)
{
    std::optional<RunSummary> summary;
    std::vector<Problem> problems;
    try {
        Simulation simulation(scenario, resources, {true, defaultSpillFolder()});
        {
            const std::scoped_lock lock(mutex_);
            status_.record = simulation.record();
        }
        while (!simulation.isOver() && awaitTick(simulation))
            simulation.tick();
        if (simulation.isOver())
            summary = simulation.finish();
        problems = simulation.warnings();
    } catch (const std::exception&) {
        problems.push_back(currentProblem());
    }
    const std::scoped_lock lock(mutex_);
    status_.summary = std::move(summary);
    status_.problems.insert(status_.problems.end(), problems.begin(), problems.end());
    status_.ended = true;
}

} // namespace simwright
