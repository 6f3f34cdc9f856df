#pragma once

#include "app/workbench/model/LogSet.h"
#include "core/run/Simulation.h"

#include <QSet>

namespace simwright {

/// What both views show: the run at the cursor, or else the layout as it stands, with a reading from each
/// sensor.
class Stage : public QObject {
    Q_OBJECT

public:
    Stage(Document& document, RunController& run, LogSet& logs, Resources& resources);

    /// Without the hidden layers.
    const Snapshot& snapshot() const;
    bool showsRun() const { return showsRun_ && run_.record(); }

    /// The layout at time 0. Its record has every channel that a run would have, and may be null.
    const Preview& preview() const { return preview_; }
    /// An edit has not reached the preview yet.
    bool isBehind() const { return rebuildTimer_.isActive() || logs_.isLoading(); }

    /// Those of the present snapshot, hidden ones included.
    QStringList layerNames() const;
    bool isLayerShown(const QString& layer) const { return !hiddenLayers_.contains(layer); }
    void setLayerShown(const QString& layer, bool shown);

signals:
    void changed();
    void previewChanged();

private:
    void rebuildPreview();
    void invalidate();

    Document& document_;
    RunController& run_;
    LogSet& logs_;
    Resources& resources_;
    Preview preview_;
    bool showsRun_ = false;
    QSet<QString> hiddenLayers_;
    QTimer rebuildTimer_;
    mutable std::optional<Snapshot> snapshot_;
    mutable QSet<QString> layers_;
};

} // namespace simwright
