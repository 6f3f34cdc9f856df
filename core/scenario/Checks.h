#pragma once

#include <simwright/Settings.h>

#include <map>

// Bounds on metrics: a scenario's "checks", and a study's constraints.
namespace simwright {

namespace paths {
inline const QString checks = QStringLiteral("checks");
} // namespace paths

struct MetricBound {
    QString metric;
    double minimum = -std::numeric_limits<double>::infinity();
    double maximum = std::numeric_limits<double>::infinity();

    /// "metric", "min" and "max".
    static Schema properties();
    /// Throws InputError for a bound that says nothing, or that nothing can meet.
    static MetricBound from(const Settings& entry);

    /// How far outside `value` is, as a share of the limit that it breaks. 0 within the bound.
    double excess(double value) const;
    /// Such as "at most 23".
    QString text() const;
};

/// A sentence for each of the scenario's checks that the metrics break, or lack a value for.
QStringList brokenChecks(const Settings& scenario, const std::map<QString, double>& metrics);

} // namespace simwright
