// SPDX-License-Identifier: GPL-2.0-or-later
#pragma once

#include "racing/scr/Messages.h"

struct CarElt;
struct Situation;

namespace simwright::racing::bridge {

/// SCR's sensors on one of TORCS's cars.
class Senses {
public:
    /// Without `rayAngles` it casts no rays and sees no opponents, which does for a robot.
    Senses(CarElt& car, double trackLength, std::optional<scr::RayAngles> rayAngles);

    /// `focusDeg` is that of the last action.
    scr::State read(const Situation& situation, int focusDeg);

private:
    void look(const Situation& situation, int focusDeg, Sensors& sensors);

    CarElt* car_;
    double trackLength_;
    std::optional<scr::RayAngles> rayAngles_;
    std::optional<double> lastStation_;
    double distance_ = 0;
    double focusReadyAt_ = 0;
};

} // namespace simwright::racing::bridge
