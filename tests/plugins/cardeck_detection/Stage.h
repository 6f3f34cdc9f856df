#pragma once

#include "tests/support/Files.h"
#include "tests/support/host/Host.h"

#include <QJsonArray>

// Synthetic logs of scenes that the world's drivers do not play, made without the world or its sensors.
namespace simwright::testing {

/// Heights at distances behind the front. A height of 0 is a gap.
using Outline = std::vector<std::pair<double, double>>;

inline const Outline carOutline{{0, 0.7}, {1.1, 0.95}, {1.8, 1.5}, {3.1, 1.5}, {3.8, 1}, {4.4, 0.9}};

struct Actor {
    Outline outline = carOutline;
    double width = 1.8;
    /// The x of its front and the y of its middle, at a time.
    std::function<double(double)> x;
    std::function<double(double)> y = [](double) { return 2.0; };
};

/// From x = 0 at `start`, until its front is at `end`.
std::function<double(double)> driving(double start, double speed, double end = 1000);

/// Two parking lanes, a and b, at y = 2 and 4.7 from x = 0 to 60. Each has the sensors a_1 to a_18 or b_1 to
/// b_18, 2.4 m up and 3.2 m apart from x = 2.
struct Stage {
    static constexpr int rowLength = 18;

    std::vector<Actor> actors;
    double duration = 40;
    double outlierShare = 0;
    std::uint64_t seed = 1;
    /// Changes a sensor's reading at a time.
    std::function<double(const QString& sensor, double time, double metres)> fault;
    QJsonObject replay;
    /// In place of the two lanes, if there are any.
    QJsonArray lanes;

    /// Writes the log, and runs the fusion detector on it.
    FinishedRun run() const;
};

double metric(const FinishedRun& run, const QString& name);
std::vector<Event> eventsOf(const FinishedRun& run, const QString& kind);
double greatestOf(const FinishedRun& run, const QString& channel);

/// A scenario of scenarios/cardeck, with changes to its world's settings.
QJsonObject shipped(const QString& name, const QJsonObject& world = {});
FinishedRun runShipped(const QJsonObject& scenario);

} // namespace simwright::testing
