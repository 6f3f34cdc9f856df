#pragma once

#include "Driver.h"

namespace simwright::cardeck {

struct Walker {
    QString id;
    QString item;
    double height = 0;
    Pose pose;

    Path path;
    double speed = 0;
    Time start{};
    double along = 0;
    /// 1 towards the end of the path, and -1 back.
    double sense = 1;
    Time waited{};
    Occupancy::Slot place{};
};

/// The scenario's people, put into `occupancy`. Throws InputError.
std::vector<Walker> readWalkers(const Settings& world, const Site& site, Occupancy& occupancy);

/// People look before they step in front of a vehicle, and turn back when their way stays blocked.
void walk(Walker& walker, Fleet& fleet, Time now, Time length);

} // namespace simwright::cardeck
