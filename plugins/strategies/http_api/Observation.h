#pragma once

#include "Messages.h"

namespace simwright::http_api {

/// What the ship's system has been told so far, kept for the requests that come between ticks.
struct Observation {
    std::optional<cardeck::Voyage> voyage;
    /// Null until the first cycle.
    const cardeck::Signals* signalling = nullptr;
    cardeck::Phase phase = cardeck::Phase::Loading;
    Frame frame;
    /// At most three a vehicle.
    std::vector<PortNotice> notices;
    int onBoard = 0;
    double heelDeg = 0;

    void start(const cardeck::Voyage& next);
    void update(const cardeck::Situation& situation, const cardeck::Signals& shown);

    /// The vehicles that have passed the check-in, and those of them that queue now.
    int registered() const;
    int waiting() const;
    /// Those whose sequence number is higher.
    QJsonArray noticesAfter(qint64 sequence) const;
};

} // namespace simwright::http_api
