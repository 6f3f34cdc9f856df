#include "Yard.h"

#include "core/scene/Scene.h"

#include <QJsonArray>

namespace simwright::testing {
namespace {

QByteArray after(const QByteArray& fragment)
{
    return fragment.isEmpty() ? fragment : ',' + fragment;
}

QJsonArray listOf(const QByteArray& items)
{
    return parseObject("{\"list\": [" + items + "]}")["list"].toArray();
}

} // namespace

QJsonObject yardWith(const QByteArray& objects, const QByteArray& world, const QByteArray& more)
{
    return parseObject(
        R"({"format": 1, "duration_s": 120, "world": {"type": "cardeck", "ship": {"enabled": false},
        "objects": [{"id": "floor", "type": "deck", "outline": [[0, -15], [120, -15], [120, 15], [0, 15]]},
                    {"id": "gate", "type": "door"})" +
        after(objects) + ']' + after(world) + '}' + after(more) + '}');
}

QByteArray laneAt(const QByteArray& id, double y, const QByteArray& more)
{
    return QString(R"({"id": "%1", "type": "lane", "width_m": 3, "points": [[20, %2], [80, %2]]%3})")
        .arg(id, QString::number(y), after(more))
        .toUtf8();
}

QJsonObject emptyShipWith(const QByteArray& objects, const QByteArray& commands)
{
    QJsonObject scenario = parseObject(contentsOf(sourcePath("scenarios/cardeck/full-ship.sim.json")));
    QJsonObject world = scenario["world"].toObject();
    QJsonArray kept = listOf(objects);
    for (const QJsonValue object : world["objects"].toArray()) {
        if (object["type"] != "vehicles")
            kept.append(object);
    }
    world["objects"] = kept;
    world["end_when_done"] = false;
    scenario["world"] = world;
    scenario["commands"] = listOf(commands);
    scenario["duration_s"] = 300;
    scenario.remove("sensors");
    scenario.remove("strategies");
    return scenario;
}

Vec3 positionOf(const FinishedRun& run, const QString& name, double seconds)
{
    return run.record->read([&](const Catalog& catalog) {
        const Time time = std::min(fromSeconds(seconds), run.summary.simTime);
        for (const BodyTrack& track : catalog.bodies) {
            if (track.body.name.startsWith(name) && track.born <= time && time < track.died)
                return poseAt(track, time).position;
        }
        return Vec3{notSent, notSent, notSent};
    });
}

QString stateOf(const FinishedRun& run, const QString& control, double seconds)
{
    return run.record->read([&](const Catalog& catalog) {
        const auto track = std::ranges::find(catalog.controls, control,
                                             [](const ControlTrack& each) { return each.control.name; });
        if (track == catalog.controls.end())
            return QString();
        double value = track->control.value;
        for (const Since<double>& change : track->changes)
            value = change.time <= fromSeconds(seconds) ? change.value : value;
        return track->control.states->at(static_cast<std::size_t>(value)).label.toLower();
    });
}

std::vector<Event> eventsOf(const FinishedRun& run, const QString& kind)
{
    std::vector<Event> found;
    run.record->read([&](const Catalog& catalog) {
        std::ranges::copy_if(catalog.events, std::back_inserter(found),
                             [&](const Event& event) { return event.kind == kind; });
    });
    return found;
}

QString firstPenetration(const FinishedRun& run, double intervalSeconds)
{
    const std::deque<BodyTrack> tracks =
        run.record->read([](const Catalog& catalog) { return catalog.bodies; });
    const auto trackOf = [&](BodyId id) -> const BodyTrack& { return tracks[static_cast<std::size_t>(id)]; };
    // A vehicle is taken as the box round it, which is stricter than its shape.
    std::vector<Pose> centres(tracks.size());
    Scene scene([&](BodyId id, Time time) {
        const BodyTrack& track = trackOf(id);
        const Pose parked{{0, 0, -100.0 * (1 + static_cast<double>(id))}};
        return Motion{track.born <= time && time < track.died
                          ? poseAt(track, time) * centres[static_cast<std::size_t>(id)]
                          : parked};
    });
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        Body body = tracks[i].body;
        if (body.category == "vehicle") {
            Vec3 reach;
            for (const Vec3& vertex : tessellate(body.geometry)->vertices)
                reach = {std::max(reach.x, std::abs(vertex.x)), std::max(reach.y, std::abs(vertex.y)),
                         std::max(reach.z, vertex.z)};
            body.geometry = Box{{2 * reach.x, 2 * reach.y, reach.z - 0.4}};
            centres[i].position.z = (reach.z + 0.4) / 2;
        }
        scene.add(std::move(body));
    }

    const auto ownerOf = [&](BodyId id) { return trackOf(id).body.name.section(' ', 0, 0); };
    for (Time time{}; time <= run.summary.simTime; time += fromSeconds(intervalSeconds)) {
        const Scene::View view(scene, time);
        for (std::size_t i = 0; i < tracks.size(); ++i) {
            const auto id = static_cast<BodyId>(i);
            const BodyTrack& track = trackOf(id);
            if (track.body.category != "vehicle" ||
                poseAt(track, time) == poseAt(track, time - fromSeconds(0.1)))
                continue;
            for (const Contact& contact : view.near(id, 0)) {
                if (contact.distance < -0.02 && ownerOf(contact.body) != ownerOf(id))
                    return QString("%1 is %2 m inside %3 at %4 s")
                        .arg(track.body.name, QString::number(-contact.distance),
                             trackOf(contact.body).body.name)
                        .arg(toSeconds(time));
            }
        }
    }
    return {};
}

} // namespace simwright::testing
