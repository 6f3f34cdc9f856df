#pragma once

#include "core/study/Variant.h"

#include <simwright/Settings.h>

#include <optional>

namespace simwright::study {

/// One thing that a study varies: a list of values, a range of numbers, or cases of several settings.
class Axis {
public:
    static Schema properties();
    /// Throws InputError.
    explicit Axis(const Settings& entry);

    /// Looks up the property of a range, for its type and its present value. Throws InputError.
    void bind(const Scenario& scenario, const Registry& registry);

    /// Its column in results.
    const QString& name() const { return name_; }
    bool isRange() const { return range_.has_value(); }
    /// It has values between its levels, for samples and optimisers.
    bool isContinuous() const;
    /// The scenario files that it names.
    QStringList scenarios() const;

    /// How many values it has on a grid.
    std::size_t levels() const;
    void applyLevel(std::size_t level, Variant& variant) const;
    /// Takes the value at `share` of the way from its first to its last, from 0 to 1.
    void applyShare(double share, Variant& variant) const;
    /// Where the scenario's own value lies, or else the middle.
    double startingShare() const { return startingShare_; }

private:
    struct Range {
        double from = 0;
        double to = 0;
        double step = 0;
        std::size_t count = 0;
        bool isLogarithmic = false;
        bool isWhole = false;

        double at(double share) const;
        double shareOf(double number) const;
    };

    void readRange(const Settings& entry);
    void readCases(const Settings& entry);
    void applyValue(const QJsonValue& value, Variant& variant) const;

    QString name_;
    Problem origin_;
    QStringList paths_;
    bool isPercent_;
    QJsonArray values_;
    std::optional<Range> range_;
    std::vector<Variant> cases_;
    double startingShare_ = 0.5;
};

} // namespace simwright::study
