#pragma once

#include "core/record/RunRecord.h"
#include "core/scene/Scene.h"

#include <simwright/World.h>

namespace simwright {

/// Writes bodies, their poses and the world's drawing to the record, for the views to replay.
class SceneRecorder {
public:
    SceneRecorder(RunRecord& record, const Scene& scene) : record_(record), scene_(scene) {}

    void bodyAdded(BodyId id, Time now);
    void bodyRemoved(BodyId id, Time now);
    /// A body that rests is left alone until this.
    void bodyWoke(BodyId id);
    void mountAdded(const Mount& mount);
    void requestDrawing() { drawingStale_ = true; }

    /// Does nothing if the last capture was a moment ago, unless `isLast`.
    void capture(Time now, bool isLast, const std::function<Shapes()>& draw);

private:
    struct Mover {
        std::shared_ptr<Stream> poses;
        Pose last;
    };

    /// Bodies that share a stream.
    struct Group {
        std::shared_ptr<Stream> poses;
        std::vector<BodyId> bodies;
        std::vector<double> last;
    };

    void formGroups();
    void captureGroup(Group& group, Time now);
    void capturePose(BodyId id, Mover& mover, Time now) const;

    RunRecord& record_;
    const Scene& scene_;
    std::map<BodyId, Mover> movers_;
    std::map<BodyId, Mover> resting_;
    std::vector<Group> groups_;
    std::vector<double> row_;
    std::optional<Time> posesAt_;
    std::optional<Time> drawingAt_;
    bool drawingStale_ = true;
};

} // namespace simwright
