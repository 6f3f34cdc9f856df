#include "racing/torcs/Connections.h"

#include <algorithm>
#include <utility>

namespace simwright::racing {
namespace {

using namespace std::chrono_literals;
using Phase = Connection::Phase;

constexpr auto moment = 20ms;
/// A server sends nothing more for a car that it has removed, until the race ends.
constexpr int mostRoundsMissed = 25;
/// So that a flood cannot keep a round from ending.
constexpr int mostDatagramsAtOnce = 256;

bool beginsLap(const Sensors& before, const Sensors& now)
{
    const double restOfLap = now.lastLapTime - before.curLapTime;
    if (now.lastLapTime <= 0 || restOfLap < -0.01)
        return false;
    const bool clockFell = now.curLapTime < before.curLapTime;
    // Two laps may take the same time.
    return now.lastLapTime == before.lastLapTime ? clockFell && restOfLap + now.curLapTime < 1
                                                 : clockFell || restOfLap < 1;
}

} // namespace

Connections::Connections(const std::vector<Connection>& cars, Manner manner) : manner_(manner)
{
    for (const Connection& car : cars)
        lines_.push_back({car, scr::UdpSocket::connectedTo(car.server)});
}

bool Connections::areClosed() const
{
    return std::ranges::all_of(lines_, &Connection::isClosed, &Line::car);
}

void Connections::exchange(const Watch& watch)
{
    for (Line& line : lines_) {
        if (line.car.phase == Phase::Closing)
            line.car.phase = Phase::Closed;
        line.car.elapsed = 0;
        line.statesThisRound = 0;
        answer(line);
    }
    const scr::Clock::time_point began = scr::Clock::now();
    scr::Clock::time_point nextWatch = began + moment;
    while (!isRoundComplete()) {
        std::vector<const scr::UdpSocket*> sockets;
        for (Line& line : lines_) {
            if (line.car.phase == Phase::Calling)
                call(line);
            else if (manner_.takesTurns)
                answer(line);
            if (line.car.phase <= Phase::Open)
                sockets.push_back(&line.socket);
        }
        if (scr::Clock::now() >= nextWatch) {
            watch(began);
            nextWatch = scr::Clock::now() + moment;
        }
        scr::UdpSocket::wait(sockets, nextWatch);
        std::ranges::for_each(lines_, read);
    }
    for (Line& line : lines_) {
        line.roundsMissed = line.statesThisRound > 0 ? 0 : line.roundsMissed + 1;
        if (line.roundsMissed > mostRoundsMissed)
            line.car.phase = Phase::Closed;
    }
}

void Connections::call(Line& line) const
{
    const scr::Clock::time_point now = scr::Clock::now();
    if (line.socket.takeRefusal())
        line.nextCall = now + moment / 2;
    if (now < line.nextCall)
        return;
    line.socket.send(line.car.init);
    line.nextCall = manner_.repeatsInit ? now + 1s : scr::Clock::time_point::max();
}

void Connections::read(Line& line)
{
    Phase& phase = line.car.phase;
    for (int count = 0; count < mostDatagramsAtOnce && phase <= Phase::Open; ++count) {
        const std::optional<scr::Datagram> datagram = line.socket.receive();
        if (!datagram)
            return;
        if (scr::isNotice(datagram->text, scr::identified))
            phase = Phase::Open;
        else if (scr::isNotice(datagram->text, scr::shutdown) || scr::isNotice(datagram->text, scr::restart))
            phase = line.statesThisRound > 0 ? Phase::Closing : Phase::Closed;
        else if (const std::optional<scr::State> state = scr::parseState(datagram->text))
            take(line, *state);
    }
}

void Connections::take(Line& line, const scr::State& state)
{
    Connection& car = line.car;
    if (car.state) {
        const Sensors& before = car.state->sensors;
        const Sensors& now = state.sensors;
        if (beginsLap(before, now)) {
            ++car.laps;
            car.elapsed += now.lastLapTime - before.curLapTime +
                           (now.curLapTime < before.curLapTime ? now.curLapTime : 0);
        } else if (now.lastLapTime == before.lastLapTime && now.curLapTime > before.curLapTime &&
                   !beginsLap(now, before)) {
            car.elapsed += now.curLapTime - before.curLapTime;
        } else {
            // A copy, or one that a later state has overtaken.
            return;
        }
    }
    car.state = state;
    car.phase = Phase::Open;
    ++line.statesThisRound;
    line.owesReply = true;
}

void Connections::answer(Line& line)
{
    if (std::exchange(line.owesReply, false) && line.car.phase == Phase::Open)
        line.socket.send(scr::formatReply(line.car.reply));
}

bool Connections::isRoundComplete() const
{
    // One car's second state shows that the server has passed over those that are still awaited.
    const bool wentOn =
        std::ranges::any_of(lines_, [](const Line& line) { return line.statesThisRound > 1; });
    return std::ranges::all_of(lines_, [&](const Line& line) {
        return line.car.isClosed() || line.statesThisRound > 0 || (wentOn && line.car.state);
    });
}

} // namespace simwright::racing
