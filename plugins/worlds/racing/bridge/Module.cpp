// SPDX-License-Identifier: GPL-2.0-or-later
// A robot module for a stock TORCS. It serves every car of the grid over SCR, in lock step and on loopback:
// its own cars obey the replies, and TORCS's robots only report.

#include "racing/bridge/Handover.h"
#include "racing/bridge/Senses.h"
#include "racing/scr/UdpSocket.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include <robot.h>

namespace simwright::racing::bridge {
namespace {

/// One car and its client.
class Seat {
public:
    explicit Seat(tCarElt& car) : car_(&car) {}

    int port() const { return socket_.local().port; }

    void awaitClient(double trackLength)
    {
        std::optional<scr::RayAngles> angles;
        while (!angles) {
            const scr::Datagram datagram = next();
            angles = scr::parseInit(datagram.text, "SCR");
            client_ = datagram.sender;
        }
        senses_.emplace(*car_, trackLength, isOurs() ? angles : std::nullopt);
        socket_.sendTo(client_, scr::identified);
    }

    void report(const tSituation& situation)
    {
        if (car_->_state & (RM_CAR_STATE_ELIMINATED | RM_CAR_STATE_BROKEN | RM_CAR_STATE_OUTOFGAS))
            leave();
        if (!isOut_)
            socket_.sendTo(client_, scr::formatState(senses_->read(situation, focusDeg_)));
    }

    void obey()
    {
        if (isOut_)
            return;
        std::optional<scr::Reply> reply;
        while (!reply) {
            if (const scr::Datagram datagram = next(); datagram.sender == client_)
                reply = scr::parseReply(datagram.text);
        }
        if (reply->retires)
            return leave();
        if (!isOurs())
            return;
        const Action& action = reply->action;
        car_->_accelCmd = float(action.accel);
        car_->_brakeCmd = float(action.brake);
        car_->_clutchCmd = float(action.clutch);
        car_->_steerCmd = float(action.steer);
        car_->_gearCmd = action.gear;
        focusDeg_ = action.focusDeg;
    }

    /// TORCS then neither moves the car nor lets others hit it.
    void leave()
    {
        car_->_state |= RM_CAR_STATE_OUT;
        if (!std::exchange(isOut_, true))
            socket_.sendTo(client_, scr::shutdown);
    }

private:
    bool isOurs() const { return std::strcmp(car_->_modName, moduleName) == 0; }

    scr::Datagram next()
    {
        while (true) {
            if (const std::optional<scr::Datagram> datagram = socket_.receive())
                return *datagram;
            socket_.wait(scr::Clock::now() + std::chrono::minutes(1));
        }
    }

    tCarElt* car_;
    scr::UdpSocket socket_ = scr::UdpSocket::boundTo({});
    scr::Endpoint client_;
    std::optional<Senses> senses_;
    int focusDeg_ = noFocus;
    bool isOut_ = false;
};

void drive(int index, tCarElt* car, tSituation* situation);

class Race {
public:
    Race(tSituation& situation, double trackLength)
        : situation_(situation), grid_(situation.cars, situation.cars + situation._ncars)
    {
        const char* served = std::getenv(carsVariable);
        const long servedCars = served ? std::strtol(served, nullptr, 10) : long(grid_.size());
        std::ranges::sort(grid_, {}, &tCarElt::index);
        std::printf("%s", portsLine);
        for (tCarElt* car : grid_) {
            // Every car's turn comes through here, so that the reports go on when ours are out.
            ownDrives_.push_back(std::exchange(car->robot->rbDrive, drive));
            const bool isServed = car->index < servedCars;
            std::printf(" %d", isServed ? seats_.emplace_back(*car).port() : 0);
            if (!isServed)
                car->_state |= RM_CAR_STATE_OUT;
        }
        std::printf("\n");
        std::fflush(stdout);
        for (Seat& seat : seats_)
            seat.awaitClient(trackLength);
    }

    void takeTurn(int index, tCarElt& car)
    {
        if (std::exchange(lastExchange_, situation_.currentTime) != situation_.currentTime) {
            letAllGoTheDistance();
            for (Seat& seat : seats_)
                seat.report(situation_);
            std::ranges::for_each(seats_, &Seat::obey);
        }
        if (const tfRbDrive own = ownDrives_[car.index]; own != drive)
            own(index, &car, &situation_);
    }

    /// TORCS may stop before the tick that would show the last lap's time.
    void close()
    {
        for (Seat& seat : seats_) {
            seat.report(situation_);
            seat.leave();
        }
    }

private:
    /// Left alone, TORCS flags off a lapped car once the leader is home.
    void letAllGoTheDistance()
    {
        if (situation_._raceState != RM_RACE_FINISHING)
            return;
        situation_._raceState = RM_RACE_RUNNING;
        for (tCarElt* car : grid_) {
            if (car->_remainingLaps >= 0 && !(car->_state & RM_CAR_STATE_DNF))
                car->_state &= ~RM_CAR_STATE_FINISH;
        }
    }

    tSituation& situation_;
    std::vector<tCarElt*> grid_;
    std::vector<tfRbDrive> ownDrives_;
    std::vector<Seat> seats_;
    std::optional<double> lastExchange_;
};

// TORCS's callbacks carry no pointer of ours. It runs one race a process.
double lapLength = 0;
std::unique_ptr<Race> race;

void drive(int index, tCarElt* car, tSituation*)
{
    race->takeTurn(index, *car);
}

int fillInterface(int index, void* interface)
{
    *static_cast<tRobotItf*>(interface) = {.rbNewTrack =
                                               [](int, tTrack* track, void*, void** setup, tSituation*) {
                                                   lapLength = track->length;
                                                   *setup = nullptr;
                                               },
                                           .rbNewRace =
                                               [](int, tCarElt*, tSituation* situation) {
                                                   if (!race)
                                                       race = std::make_unique<Race>(*situation, lapLength);
                                               },
                                           .rbEndRace = [](int, tCarElt*, tSituation*) {},
                                           .rbDrive = drive,
                                           .rbPitCmd = [](int, tCarElt*, tSituation*) { return ROB_PIT_IM; },
                                           .rbShutdown =
                                               [](int) {
                                                   if (const std::unique_ptr<Race> ended = std::move(race))
                                                       ended->close();
                                               },
                                           .index = index};
    return 0;
}

} // namespace
} // namespace simwright::racing::bridge

/// TORCS looks for a function with the module's name, and frees the texts.
extern "C" __attribute__((visibility("default"))) int simwright_bridge(tModInfo* cars)
{
    using namespace simwright::racing;
    static_assert(mostCars <= MAX_MOD_ITF);
    for (int index = 0; index < mostCars; ++index) {
        cars[index] = {.name = strdup(bridge::moduleName),
                       .desc = strdup("Driven by Simwright"),
                       .fctInit = bridge::fillInterface,
                       .gfId = ROB_IDENT,
                       .index = index};
    }
    return 0;
}
