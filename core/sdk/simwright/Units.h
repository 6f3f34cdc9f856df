#pragma once

#include <QString>

#include <optional>

namespace simwright {

enum class Quantity {
    Length,
    Duration,
    Angle,
    Speed,
    Acceleration,
    AngularRate,
    Temperature,
    Frequency,
    Voltage,
    Current,
    Pressure,
    Force,
    Mass,
    Ratio,
};

/// A value `v` in this unit is `v * factor + offset` in the quantity's SI unit.
struct Unit {
    QString symbol;
    Quantity quantity;
    double factor = 1;
    double offset = 0;
};

/// Knows the usual spellings: "cm", "metres", "dps", "°/s", "m/s^2".
std::optional<Unit> findUnit(const QString& spelling);

struct Conversion {
    double factor = 1;
    double offset = 0;

    double operator()(double value) const { return value * factor + offset; }
};

/// Empty if the units measure different things, or differ and are unknown.
std::optional<Conversion> conversion(const QString& from, const QString& to);

} // namespace simwright
