#include "app/workbench/model/Stage.h"

#include "core/scenario/Path.h"

namespace simwright {

Stage::Stage(Document& document, RunController& run, LogSet& logs, Resources& resources)
    : document_(document), run_(run), logs_(logs), resources_(resources)
{
    // Mouse moves that arrive together cost one rebuild.
    rebuildTimer_.setSingleShot(true);
    rebuildTimer_.setInterval(0);
    connect(&rebuildTimer_, &QTimer::timeout, this, &Stage::rebuildPreview);
    connect(&document, &Document::replaced, this, [this] {
        preview_ = {};
        setLevel(std::nullopt);
    });
    connect(&document, &Document::changed, &rebuildTimer_, qOverload<>(&QTimer::start));
    connect(&logs, &LogSet::changed, &rebuildTimer_, qOverload<>(&QTimer::start));
    connect(&run, &RunController::commandAnswered, this, &Stage::invalidate);
    for (const auto signal : {&RunController::recordChanged, &RunController::cursorMoved}) {
        connect(&run, signal, this, [this] {
            showsRun_ = true;
            invalidate();
        });
    }
}

void Stage::rebuildPreview()
{
    // A world may need a log, and must not read it on this thread.
    if (logs_.isLoading())
        return;
    Scenario scenario = document_.scenario();
    for (const OpenLog& log : logs_.all()) {
        if (log.loadError)
            scenario.json = patched(scenario.json, {{joinPath(paths::logs, log.id)}});
    }
    Preview fresh = document_.isOpen() ? previewOf(scenario, resources_) : Preview{};
    // A slip that keeps the world from being built should not take the picture away too.
    const auto isUnbuilt = [](const Catalog& catalog) { return catalog.drawings.empty(); };
    isPreviewOutdated_ = fresh.record && preview_.record && fresh.record->read(isUnbuilt);
    if (isPreviewOutdated_)
        fresh.record = preview_.record;
    preview_ = std::move(fresh);
    showsRun_ = !run_.isStale();
    snapshots_.clear();
    emit previewChanged();
    emit changed();
}

void Stage::invalidate()
{
    snapshots_.clear();
    emit changed();
}

const std::shared_ptr<const RunRecord>& Stage::record() const
{
    return showsRun() ? run_.record() : preview_.record;
}

Composer& Stage::composer() const
{
    static const RunRecord empty;
    if (!composer_ || composed_ != record()) {
        snapshots_.clear();
        composer_.emplace(record() ? *record() : empty);
        composed_ = record();
    }
    return *composer_;
}

const Snapshot& Stage::snapshotOf(std::optional<Sight> sight) const
{
    if (levels().empty())
        sight.reset();
    if (!snapshots_.contains(sight))
        snapshots_[sight] =
            composer().snapshotAt(time(), {sight, sight ? level() : std::nullopt, hiddenLayers_});
    return snapshots_[sight];
}

Shapes Stage::readingsOf(const std::vector<const SensorMark*>& sensors) const
{
    Shapes shapes =
        composer().readingsOf(sensors, time(), showsRun() ? logs_.overlays() : std::vector<RealOverlay>());
    std::erase_if(shapes, [this](const Shape& shape) { return !isLayerShown(shape.layer); });
    return shapes;
}

std::optional<LevelId> Stage::level() const
{
    // The choice outlasts an edit that leaves the world without levels for a while.
    return level_ && static_cast<std::size_t>(*level_) < levels().size() ? level_ : std::nullopt;
}

double Stage::floorZ() const
{
    const std::optional<LevelId> chosen = level();
    return chosen ? levels()[static_cast<std::size_t>(*chosen)].floorZ : 0;
}

void Stage::setLevel(std::optional<LevelId> level)
{
    if (std::exchange(level_, level) == level)
        return;
    snapshots_.clear();
    emit levelChanged();
    emit changed();
}

QStringList Stage::layerNames() const
{
    QSet<QString> layers{layers::captions};
    const Snapshot all = composer().snapshotAt(time());
    for (const Shape& shape : all.shapes)
        layers.insert(shape.layer);
    for (const SignalPtr& signal : record() ? record()->store().all() : std::vector<SignalPtr>()) {
        if (signal->info().meaning == Meaning::FloorMap)
            layers.insert(signal->info().name);
    }
    if (!all.sensors.empty())
        layers << layers::beams << layers::hits;
    if (showsRun() && !logs_.overlays().empty())
        layers.insert(layers::realHits);
    layers.remove({});
    QStringList names = layers.values();
    names.sort();
    return names;
}

void Stage::setLayerShown(const QString& layer, bool shown)
{
    if (shown)
        hiddenLayers_.remove(layer);
    else
        hiddenLayers_.insert(layer);
    invalidate();
}

} // namespace simwright
