#include <simwright/Math.h>
#include <simwright/Units.h>

#include <QHash>
#include <QStringList>

namespace simwright {
namespace {

struct KnownUnit {
    /// The first is the symbol.
    const char* spellings;
    Quantity quantity;
    double factor;
    double offset = 0;
};

constexpr KnownUnit knownUnits[] = {
    {"m meter meters metre metres", Quantity::Length, 1},
    {"cm centimeters centimetres", Quantity::Length, 1e-2},
    {"mm millimeters millimetres", Quantity::Length, 1e-3},
    {"µm μm um", Quantity::Length, 1e-6},
    {"km", Quantity::Length, 1e3},
    {"in inch inches", Quantity::Length, 0.0254},
    {"ft foot feet", Quantity::Length, 0.3048},
    {"s sec secs second seconds", Quantity::Duration, 1},
    {"ms msec millis milliseconds", Quantity::Duration, 1e-3},
    {"µs μs us usec micros microseconds", Quantity::Duration, 1e-6},
    {"ns nsec nanos nanosec nanoseconds", Quantity::Duration, 1e-9},
    {"min minutes", Quantity::Duration, 60},
    {"h hours", Quantity::Duration, 3600},
    {"rad radian radians", Quantity::Angle, 1},
    {"deg ° degree degrees", Quantity::Angle, pi / 180},
    {"m/s mps", Quantity::Speed, 1},
    {"cm/s", Quantity::Speed, 1e-2},
    {"mm/s", Quantity::Speed, 1e-3},
    {"km/h kmh kph", Quantity::Speed, 1 / 3.6},
    {"mph", Quantity::Speed, 0.44704},
    {"knots knot kt", Quantity::Speed, 1852.0 / 3600},
    {"m/s² m/s^2 m/s2 mps2 m/s/s", Quantity::Acceleration, 1},
    {"g", Quantity::Acceleration, 9.80665},
    {"mg", Quantity::Acceleration, 9.80665e-3},
    {"rad/s radps", Quantity::AngularRate, 1},
    {"deg/s °/s dps", Quantity::AngularRate, pi / 180},
    {"rpm", Quantity::AngularRate, pi / 30},
    {"K kelvin", Quantity::Temperature, 1},
    {"°C degC celsius", Quantity::Temperature, 1, 273.15},
    {"°F degF fahrenheit", Quantity::Temperature, 5.0 / 9, 459.67 * 5 / 9},
    {"Hz", Quantity::Frequency, 1},
    {"kHz", Quantity::Frequency, 1e3},
    {"V volt volts", Quantity::Voltage, 1},
    {"mV", Quantity::Voltage, 1e-3},
    {"A amps", Quantity::Current, 1},
    {"mA", Quantity::Current, 1e-3},
    {"Pa", Quantity::Pressure, 1},
    {"hPa mbar", Quantity::Pressure, 1e2},
    {"kPa", Quantity::Pressure, 1e3},
    {"bar", Quantity::Pressure, 1e5},
    {"N", Quantity::Force, 1},
    {"kg", Quantity::Mass, 1},
    {"% percent pct", Quantity::Ratio, 1e-2},
};

QHash<QString, Unit> unitsBySpelling()
{
    QHash<QString, Unit> units;
    for (const KnownUnit& known : knownUnits) {
        const QStringList spellings = QString::fromUtf8(known.spellings).split(' ');
        for (const QString& spelling : spellings) {
            const Unit unit{spellings.first(), known.quantity, known.factor, known.offset};
            units.insert(spelling, unit);
            // Case tells one-letter symbols apart from names, as in "accel_a" and "current_A".
            if (spelling.size() > 1)
                units.insert(spelling.toLower(), unit);
        }
    }
    return units;
}

} // namespace

std::optional<Unit> findUnit(const QString& spelling)
{
    static const QHash<QString, Unit> units = unitsBySpelling();
    const QString trimmed = spelling.trimmed();
    for (const QString& key : {trimmed, trimmed.toLower()}) {
        if (const auto found = units.constFind(key); found != units.constEnd())
            return *found;
    }
    return std::nullopt;
}

std::optional<Conversion> conversion(const QString& from, const QString& to)
{
    if (from == to)
        return Conversion{};
    const std::optional<Unit> source = findUnit(from);
    const std::optional<Unit> target = findUnit(to);
    if (!source || !target || source->quantity != target->quantity)
        return std::nullopt;
    return Conversion{source->factor / target->factor, (source->offset - target->offset) / target->factor};
}

} // namespace simwright
