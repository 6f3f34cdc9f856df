#pragma once

#include "app/workbench/model/Job.h"
#include "core/coverage/Coverage.h"

#include <QTimer>

namespace simwright {

class Workspace;

/// What the tint on the floor stands for.
struct CoverageFigures {
    coverage::Target target;
    /// Empty in a world without levels.
    QString level;
    double cellSize = 0;
    /// In square metres, in the order of shownCovers.
    std::array<double, 3> areas{};

    double floorArea() const { return areas[0] + areas[1] + areas[2]; }
};

/// Keeps the workspace's floor tint showing the coverage of what is on stage. It works on another thread, one
/// map at a time, and skips the states that pass meanwhile.
class CoverageModel : public QObject {
    Q_OBJECT

public:
    explicit CoverageModel(Workspace& workspace, QObject* parent = nullptr);

    bool isShown() const { return isShown_; }
    void setShown(bool shown);
    const coverage::Target& target() const { return target_; }
    void setTarget(const coverage::Target& target);

    /// Empty while there is no map.
    const std::optional<CoverageFigures>& figures() const { return figures_; }
    bool isBehind() const { return job_.isRunning() || timer_.isActive(); }

signals:
    void changed();

private:
    struct Subject {
        std::shared_ptr<const RunRecord> record;
        Time time{};
        std::optional<LevelId> level;
        coverage::Target target;

        bool operator==(const Subject&) const = default;
    };

    void request();
    void update();
    void clear();

    Workspace& workspace_;
    bool isShown_ = false;
    coverage::Target target_;
    /// Of the latest map that was begun.
    Subject subject_;
    std::optional<CoverageFigures> figures_;
    QTimer timer_;
    Job job_;
};

} // namespace simwright
