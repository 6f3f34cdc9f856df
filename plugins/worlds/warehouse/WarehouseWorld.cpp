#include "WarehouseWorld.h"

#include "warehouse/drive/GridDrive.h"

namespace simwright::warehouse {

WarehouseWorld::WarehouseWorld(const Settings& settings, WorldContext& context)
    : context_(context),
      isOnGrid_(settings.text("motion") == "grid"),
      endsWhenDone_(settings.flag("end_when_done")),
      layout_(readLayout(settings, context.services())),
      benchmark_(openBenchmark(settings, layout_, context)),
      scenery_(layout_, settings, context),
      drive_(makeDrive(settings)),
      operations_(settings, layout_, *drive_, benchmark_.get(), context),
      timeline_(operations_, context),
      gauges_(operations_, context),
      traces_(layout_, !isOnGrid_, context),
      ledger_(operations_, isOnGrid_, context),
      herald_(operations_, context),
      marks_(operations_, context),
      cargo_(operations_, *drive_, context)
{
}

std::unique_ptr<Drive> WarehouseWorld::makeDrive(const Settings& settings)
{
    const Bound<Planner> planner = firstStrategy<Planner>(context_);
    if (!layout_.robots.empty() && !planner.strategy)
        throw InputError(settings.problem("type", {}).file, "strategies",
                         "the robots need a planner; add one, such as fleet_planner or astar_planner");
    if (isOnGrid_)
        return std::make_unique<GridDrive>(layout_,
                                           gridMoveRules(settings, benchmark_ && benchmark_->isOneShot()),
                                           planner, context_, robotSizeOf(settings));
    std::unique_ptr<ContinuousDrive> drive = makeContinuousDrive(settings, layout_, planner, context_);
    continuous_ = drive.get();
    return drive;
}

Time WarehouseWorld::step(Time now, Time limit)
{
    if (isBetweenSteps(now)) {
        dispatchTimer_.start();
        errands_ = operations_.beforeStep(now);
        dispatchTimer_.stop();
        timeline_.follow(now);
        if (endsWhenDone_ && operations_.isDone())
            context_.end();
    }
    const Time length = drive_->step(now, limit, errands_);
    if (isBetweenSteps(now + length)) {
        resultsTimer_.start();
        report(operations_.afterStep(now + length));
        resultsTimer_.stop();
    }
    if (benchmark_)
        benchmark_->afterStep(now + length, *drive_);
    return length;
}

void WarehouseWorld::report(const News& news)
{
    herald_.follow(news);
    for (const RobotId robot : ledger_.follow(news))
        herald_.parked(robot, news.time);
    gauges_.follow(news);
    traces_.follow(news.time, drive_->progress());
    marks_.follow(news);
    cargo_.follow(news);
}

Motion WarehouseWorld::motionOf(BodyId body, Time time) const
{
    const std::optional<Motion> carried = cargo_.motionOf(body, time);
    return carried ? *carried : drive_->motionOf(body, time);
}

void WarehouseWorld::command(const QString& type, const Settings& arguments)
{
    if (!continuous_)
        throw InputError(arguments.problem("type", "this command needs continuous motion"));
    continuous_->command(type, arguments);
}

Shapes WarehouseWorld::draw() const
{
    Shapes shapes = scenery_.draw();
    for (const Shapes& more : {drive_->draw(), marks_.draw()})
        shapes.insert(shapes.end(), more.begin(), more.end());
    return shapes;
}

void WarehouseWorld::finish()
{
    const Time now = context_.now();
    drive_->finish();
    gauges_.finish(now);
    traces_.finish(now);
    ledger_.finish(now, timeline_);
    herald_.finish(now);
    marks_.finish();
    dispatchTimer_.report(context_, "dispatch_step");
    resultsTimer_.report(context_, "results_step");
    if (benchmark_)
        benchmark_->finish();
}

} // namespace simwright::warehouse
