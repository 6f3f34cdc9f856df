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
    connect(&document, &Document::replaced, this, [this] { preview_ = {}; });
    connect(&document, &Document::changed, &rebuildTimer_, qOverload<>(&QTimer::start));
    connect(&logs, &LogSet::changed, &rebuildTimer_, qOverload<>(&QTimer::start));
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
    preview_ = document_.isOpen() ? previewOf(scenario, resources_) : Preview{};
    showsRun_ = !run_.isStale();
    snapshot_.reset();
    emit previewChanged();
    emit changed();
}

void Stage::invalidate()
{
    snapshot_.reset();
    emit changed();
}

const Snapshot& Stage::snapshot() const
{
    if (snapshot_)
        return *snapshot_;
    if (showsRun())
        snapshot_ = snapshotAt(*run_.record(), run_.cursor(), logs_.overlays());
    else
        snapshot_ = preview_.record ? snapshotAt(*preview_.record, {}) : Snapshot{};
    layers_ = {layers::captions};
    std::erase_if(snapshot_->shapes, [this](const Shape& shape) {
        if (!shape.layer.isEmpty())
            layers_.insert(shape.layer);
        return !isLayerShown(shape.layer);
    });
    return *snapshot_;
}

QStringList Stage::layerNames() const
{
    snapshot();
    QStringList names = layers_.values();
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
