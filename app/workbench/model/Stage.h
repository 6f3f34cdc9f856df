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

    /// Every level, without the hidden layers. Beams and hits are in `readingsOf`.
    const Snapshot& snapshot() const { return snapshotOf(std::nullopt); }
    /// What a view shows of it, given the chosen level.
    const Snapshot& snapshot(Sight sight) const { return snapshotOf(sight); }
    /// The beams, rays and hits of some sensors of a present snapshot.
    Shapes readingsOf(const std::vector<const SensorMark*>& sensors) const;
    /// The record that is shown, which may be null, and the instant.
    const std::shared_ptr<const RunRecord>& record() const;
    Time time() const { return showsRun() ? run_.cursor() : Time{}; }
    bool showsRun() const { return showsRun_ && run_.record(); }

    /// The layout at time 0. Its record has every channel that a run would have, and may be null.
    const Preview& preview() const { return preview_; }
    /// The world cannot be built, so the preview's record is that of before the edit.
    bool isPreviewOutdated() const { return isPreviewOutdated_; }
    /// An edit has not reached the preview yet.
    bool isBehind() const { return rebuildTimer_.isActive() || logs_.isLoading(); }

    /// Those of the present snapshot, hidden ones included.
    QStringList layerNames() const;
    bool isLayerShown(const QString& layer) const { return !hiddenLayers_.contains(layer); }
    void setLayerShown(const QString& layer, bool shown);

    const Storeys& storeys() const { return composer().storeys(); }
    /// From the lowest up. Most worlds have none.
    const std::vector<Level>& levels() const { return storeys().levels(); }
    /// Empty while all are shown.
    std::optional<LevelId> level() const;
    /// Of the chosen level, or else 0.
    double floorZ() const;
    void setLevel(std::optional<LevelId> level);

signals:
    void changed();
    void previewChanged();
    /// Another level was chosen. `changed` follows.
    void levelChanged();

private:
    Composer& composer() const;
    const Snapshot& snapshotOf(std::optional<Sight> sight) const;
    void rebuildPreview();
    void invalidate();

    Document& document_;
    RunController& run_;
    LogSet& logs_;
    Resources& resources_;
    Preview preview_;
    bool isPreviewOutdated_ = false;
    bool showsRun_ = false;
    QSet<QString> hiddenLayers_;
    QTimer rebuildTimer_;
    std::optional<LevelId> level_;
    /// The record that the composer and the snapshots refer to.
    mutable std::shared_ptr<const RunRecord> composed_;
    mutable std::optional<Composer> composer_;
    mutable std::map<std::optional<Sight>, Snapshot> snapshots_;
};

} // namespace simwright
