#pragma once

#include "racing/embedded/EmbeddedEngine.h"
#include "racing/track/InstalledTracks.h"
#include "racing/track/PointTrack.h"
#include "racing/track/TrackFiles.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QHash>

namespace simwright::testing {

/// A CSV file with a header.
class Table {
public:
    struct Row {
        QHash<QString, QString> fields;

        double operator[](const char* column) const;
        QString text(const char* column) const { return fields.value(column); }
    };

    explicit Table(const QString& file);

    std::vector<Row> rows;
};

/// A version 4 track file. `main` goes into its Main Track section.
QByteArray torcsXml(const QByteArray& segments, const QByteArray& main = {}, const QByteArray& doctype = {},
                    const QByteArray& surfaces = {});
QByteArray attnum(const QByteArray& name, double value, const QByteArray& unit = {});
QByteArray straightXml(const QByteArray& name, double length, const QByteArray& more = {});
QByteArray bendXml(const QByteArray& name, double radius, double arcDeg, const QByteArray& more = {});

/// Anticlockwise, about the origin.
racing::Track ring(double radius, double halfWidth, double banking = 0, const racing::TrackStyle& style = {});
/// Level, with a friction of 1.2 and no run-off. The grid is on a straight of 6 km that runs along +x.
racing::Track dragStrip(double width);

/// A race on the embedded engine, past its countdown.
class Circuit {
public:
    explicit Circuit(racing::Track track, const racing::EmbeddedOptions& options = {}, int cars = 1,
                     const racing::SensorSetup& sensors = {});

    /// One action for each car. Returns the seconds that passed.
    double tick(const std::vector<racing::Action>& actions);
    void hold(const racing::Action& action, double seconds);
    /// At full throttle, shifting up at an rpm reading of 9000. Gives up after a minute.
    void accelerateTo(double kmh);
    /// The pedals and gear that keep this speed.
    racing::Action cruise(double kmh, double steer = 0) const;

    const racing::CarState& car(int index = 0) const { return engine->cars()[index]; }
    const racing::Sensors& sensors(int index = 0) const { return car(index).sensors; }
    double speed(int index = 0) const { return sensors(index).speedX / 3.6; }

    std::unique_ptr<racing::Engine> engine;
};

/// Two laps of one driver from the middle of the road, 25 m before the line.
racing::Result twoLaps(racing::Track track, racing::Driver& driver,
                       racing::Stage stage = racing::Stage::Unknown);

} // namespace simwright::testing

/// Declares `name` as an installed TORCS track, or skips the test.
#define REQUIRE_TORCS_TRACK(name, trackName)                                                                 \
    if (simwright::racing::installedTracks().empty())                                                        \
        QSKIP("TORCS's tracks are absent: install torcs-data");                                              \
    const simwright::racing::Track name =                                                                    \
        simwright::racing::readTrack(simwright::racing::findInstalledTrack(trackName).file)
