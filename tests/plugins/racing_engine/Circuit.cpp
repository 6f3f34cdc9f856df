#include "Circuit.h"

#include <simwright/Text.h>

namespace simwright::testing {

using namespace racing;

double Table::Row::operator[](const char* column) const
{
    return parseNumber(text(column).toStdString()).value();
}

Table::Table(const QString& file)
{
    LineReader lines(file);
    QStringList columns;
    std::vector<std::string_view> fields;
    while (const auto line = lines.next()) {
        splitFields(*line, ',', fields);
        Row row;
        for (qsizetype i = 0; i < qsizetype(fields.size()); ++i) {
            if (lines.lineNumber() == 1)
                columns << fieldText(fields[i]);
            else
                row.fields.insert(columns.value(i), fieldText(fields[i]));
        }
        if (lines.lineNumber() > 1)
            rows.push_back(row);
    }
}

QByteArray torcsXml(const QByteArray& segments, const QByteArray& main, const QByteArray& doctype,
                    const QByteArray& surfaces)
{
    return "<?xml version='1.0' encoding='UTF-8'?>\n" + doctype +
           "<params name='test' type='trackdef'>\n"
           "<section name='Surfaces'>" +
           surfaces +
           "</section>\n"
           "<section name='Header'><attnum name='version' val='4'/></section>\n"
           "<section name='Main Track'>" +
           main + "<section name='Track Segments'>\n" + segments + "</section></section></params>\n";
}

QByteArray attnum(const QByteArray& name, double value, const QByteArray& unit)
{
    return "<attnum name='" + name + "' val='" + QByteArray::number(value, 'g', 12) + "' unit='" + unit +
           "'/>";
}

QByteArray straightXml(const QByteArray& name, double length, const QByteArray& more)
{
    return "<section name='" + name + "'>" + more + "<attstr name='type' val='str'/>" + attnum("lg", length) +
           "</section>\n";
}

QByteArray bendXml(const QByteArray& name, double radius, double arcDeg, const QByteArray& more)
{
    return "<section name='" + name + "'>" + more + "<attstr name='type' val='lft'/>" +
           attnum("radius", radius) + attnum("arc", arcDeg, "deg") + "</section>\n";
}

Track ring(double radius, double halfWidth, double banking, const TrackStyle& style)
{
    std::vector<TrackPoint> points;
    for (int angle = 0; angle < 360; angle += 3)
        points.push_back({Vec3{std::cos(radians(angle)), std::sin(radians(angle))} * radius, halfWidth,
                          halfWidth, banking});
    return trackThrough(points, style);
}

Track dragStrip(double width)
{
    const Scratch folder;
    return readTrack(folder.write(
        "strip.xml", torcsXml(straightXml("a", 5000) + bendXml("b", 600, 180) + straightXml("c", 6000) +
                                  bendXml("d", 600, 180) + straightXml("e", 1000),
                              attnum("width", width), {},
                              "<section name='asphalt'>" + attnum("friction", 1.2) + "</section>")));
}

Circuit::Circuit(Track track, const EmbeddedOptions& options, int cars, const SensorSetup& sensorSetup)
    : engine(makeEmbeddedEngine(options))
{
    RaceSetup setup{.track = std::make_shared<const Track>(std::move(track)), .laps = 2};
    for (int i = 0; i < cars; ++i)
        setup.grid.push_back({QString::number(i), sensorSetup});
    engine->start(setup);
    while (sensors().curLapTime < 0)
        tick(std::vector<Action>(cars));
}

double Circuit::tick(const std::vector<Action>& actions)
{
    return toSeconds(engine->tick(actions));
}

void Circuit::hold(const Action& action, double seconds)
{
    while (seconds > 0)
        seconds -= tick(std::vector(engine->cars().size(), action));
}

void Circuit::accelerateTo(double kmh)
{
    for (int i = 0; i < 3000 && sensors().speedX < kmh; ++i)
        tick({{.accel = 1, .gear = std::max(1, sensors().gear + (sensors().rpm >= 9000 ? 1 : 0))}});
}

Action Circuit::cruise(double kmh, double steer) const
{
    return {.accel = (kmh - sensors().speedX) / 5, .steer = steer, .gear = kmh > 100 ? 3 : 2};
}

Result twoLaps(Track track, Driver& driver, Stage stage)
{
    track.grid = {};
    const auto engine = makeEmbeddedEngine({});
    engine->start({.track = std::make_shared<const Track>(std::move(track)),
                   .laps = 2,
                   .grid = {{"car", driver.begin({.stage = stage})}}});
    const CarState& car = engine->cars()[0];
    Result result;
    while (result.lapTimes.size() < 2 && car.status == CarStatus::Racing) {
        const double lapTime = car.sensors.curLapTime;
        const Action action = driver.drive(car.sensors);
        engine->tick({&action, 1});
        ++result.ticks;
        result.offTrackTicks += car.sensors.isOffTrack() ? 1 : 0;
        if (car.sensors.curLapTime < lapTime) {
            result.lapTimes.push_back(car.sensors.lastLapTime);
            result.totalTime += car.sensors.lastLapTime;
        }
    }
    result.damage = car.sensors.damage;
    result.fuelUsed = CarSetup().fuel - car.sensors.fuel;
    return result;
}

} // namespace simwright::testing
