#include "core/run/SceneRecorder.h"

namespace simwright {
namespace {

constexpr Time poseInterval = std::chrono::milliseconds(10);
constexpr Time drawingInterval = std::chrono::milliseconds(40);

} // namespace

void SceneRecorder::bodyAdded(BodyId id, Time now)
{
    const Body& body = scene_.body(id);
    std::shared_ptr<Stream> poses;
    if (body.mobility != Mobility::Static) {
        poses = record_.newStream(poseWidth);
        movers_[id] = {poses};
    }
    record_.write([&](Catalog& catalog) { catalog.bodies.push_back({body, now, Time::max(), poses}); });
}

void SceneRecorder::bodyRemoved(BodyId id, Time now)
{
    movers_.erase(id);
    resting_.erase(id);
    record_.write([&](Catalog& catalog) { catalog.bodies[static_cast<std::size_t>(id)].died = now; });
}

void SceneRecorder::bodyWoke(BodyId id)
{
    movers_.insert(resting_.extract(id));
}

void SceneRecorder::mountAdded(const Mount& mount)
{
    record_.write([&](Catalog& catalog) {
        catalog.mounts.push_back({mount.name, {mount.body, mount.offset}, mount.level});
    });
}

void SceneRecorder::capturePose(BodyId id, Mover& mover, Time now) const
{
    const Pose pose = scene_.motion(id, now).pose;
    const std::size_t size = mover.poses->size();
    if (size > 0 && pose == mover.last)
        return;
    // A body that stood still is recorded once more, so that replay does not slide it early.
    if (size > 0 && mover.poses->time(size - 1) < *posesAt_)
        appendPose(*mover.poses, *posesAt_, mover.last);
    appendPose(*mover.poses, now, mover.last = pose);
}

void SceneRecorder::capture(Time now, bool isLast, const std::function<Shapes()>& draw)
{
    const auto isDue = [&](const std::optional<Time>& last, Time interval) {
        return !last || now - *last >= interval || (isLast && now > *last);
    };
    if (isDue(posesAt_, poseInterval)) {
        for (auto next = movers_.begin(); next != movers_.end();) {
            const auto mover = next++;
            capturePose(mover->first, mover->second, now);
            if (scene_.isResting(mover->first))
                resting_.insert(movers_.extract(mover));
        }
        posesAt_ = now;
    }
    if (drawingStale_ && isDue(drawingAt_, drawingInterval)) {
        Shapes shapes = draw();
        record_.write([&](Catalog& catalog) { catalog.drawings.push_back({now, std::move(shapes)}); });
        drawingStale_ = false;
        drawingAt_ = now;
    }
}

} // namespace simwright
