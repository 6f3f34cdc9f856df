#include "app/workbench/model/Journeys.h"

#include "app/workbench/model/Selection.h"
#include "app/workbench/model/Stage.h"
#include "core/scenario/Path.h"

namespace simwright {
namespace {

constexpr std::size_t mostJourneys = 12;
/// Bodies of one item that stand this close, or share a name, are one thing, such as a head on its trunk.
constexpr double sameThingM = 0.25;

QString nameOf(const Body& body)
{
    if (QString part = partName(body.item); !part.isEmpty())
        return part;
    return body.name.isEmpty() ? lastKey(body.item) : body.name;
}

} // namespace

QString Journey::progress() const
{
    const QString way = QObject::tr("%1 m in %2 s of motion")
                            .arg(travel.distance, 0, 'f', 1)
                            .arg(toSeconds(travel.timeMoving), 0, 'f', 1);
    return state.isEmpty() ? way : state + QStringLiteral(" · ") + way;
}

Journeys::Journeys(const Stage& stage, const Selection& selection) : stage_(stage), selection_(selection)
{
    connect(&selection, &Selection::changed, this, [this] { journeys_.reset(); });
    connect(&stage, &Stage::changed, this, [this] {
        journeys_.reset();
        if (record_.lock() == stage_.record())
            return;
        record_ = stage_.record();
        trails_.clear();
        states_ = {};
    });
}

std::map<std::size_t, BodyTrack> Journeys::selectedBodies() const
{
    const Time time = stage_.time();
    std::map<std::size_t, BodyTrack> bodies;
    stage_.record()->read([&](const Catalog& catalog) {
        for (std::size_t i = 0; i < catalog.bodies.size() && bodies.size() <= mostJourneys; ++i) {
            const BodyTrack& track = catalog.bodies[i];
            const auto isSameThing = [&](const auto& other) {
                const Vec3 apart = poseAt(other.second, time).position - poseAt(track, time).position;
                const Body& known = other.second.body;
                return known.item == track.body.item &&
                       (std::hypot(apart.x, apart.y) < sameThingM ||
                        (!known.name.isEmpty() && known.name == track.body.name));
            };
            if (track.poses && track.born <= time && time < track.died &&
                selection_.covers(track.body.item) && std::ranges::none_of(bodies, isSameThing))
                bodies[i] = track;
        }
    });
    if (bodies.size() > mostJourneys)
        bodies.clear();
    return bodies;
}

const std::vector<Journey>& Journeys::selected() const
{
    if (journeys_)
        return *journeys_;
    journeys_.emplace();
    if (!stage_.showsRun() || selection_.picks().isEmpty() || record_.lock() != stage_.record())
        return *journeys_;
    const std::map<std::size_t, BodyTrack> bodies = selectedBodies();
    std::erase_if(trails_, [&](const auto& entry) { return !bodies.contains(entry.first); });
    states_.catchUp(stage_.record()->store());
    for (const auto& [index, track] : bodies) {
        const Signal* channel = states_.channelOf(track.body.item);
        const ChannelState* state = channel ? stateAt(*channel, stage_.time()) : nullptr;
        Travel travel = trails_.try_emplace(index, track).first->second.upTo(stage_.time());
        const LevelId level = stage_.storeys().resolve(track.body.level, travel.path.back().z);
        journeys_->push_back(
            {nameOf(track.body), state ? state->label : QString(), std::move(travel), level});
    }
    return *journeys_;
}

} // namespace simwright
