#include "Observation.h"

namespace simwright::http_api {

using namespace cardeck;

void Observation::start(const Voyage& next)
{
    voyage.emplace(next);
    frame.sensors = {};
    for (const Post& post : next.posts)
        frame.sensors.append(post.id);
    frame.ranges.resize(next.posts.size(), notSent);
}

void Observation::update(const Situation& situation, const Signals& shown)
{
    signalling = &shown;
    phase = situation.phase;
    frame.time = situation.now;
    frame.ranges = situation.ranges;
    onBoard = static_cast<int>(situation.picture.tracks.size());
    heelDeg = situation.heelDeg;
    for (const Notice& notice : situation.notices) {
        const Booking& vehicle = voyage->vehicles[notice.vehicle];
        notices.push_back(
            {std::ssize(notices) + 1, notice.kind, notice.time, vehicle,
             vehicle.loadingLane ? voyage->site.loadingLanes[*vehicle.loadingLane].id : QString()});
    }
}

int Observation::registered() const
{
    return static_cast<int>(std::ranges::count(notices, Notice::Kind::Registered, &PortNotice::kind));
}

int Observation::waiting() const
{
    return static_cast<int>(std::ranges::count(notices, Notice::Kind::Waiting, &PortNotice::kind) -
                            std::ranges::count(notices, Notice::Kind::Released, &PortNotice::kind));
}

QJsonArray Observation::noticesAfter(qint64 sequence) const
{
    QJsonArray list;
    for (auto index = static_cast<std::size_t>(sequence); index < notices.size(); ++index)
        list.append(noticeJson(notices[index]));
    return list;
}

} // namespace simwright::http_api
