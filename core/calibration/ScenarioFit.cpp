#include "core/calibration/Placement.h"
#include "core/calibration/Readings.h"
#include "core/scenario/Json.h"

#include <QJsonArray>

namespace simwright::calibration {
namespace {

using Values = std::vector<double>;

QJsonObject rangeErrors(const Replay& replay, const Values& ideal, const Line& line)
{
    std::vector<RangeReading> readings;
    for (std::size_t i = 0; i < ideal.size(); ++i) {
        if (const Observation& seen = replay.observations()[i]; !seen.isHeldOut && isValue(ideal[i]))
            readings.push_back({ideal[i], seen.real});
    }
    return fitRangeErrors(readings, {.line = line});
}

/// A bias and a noise for each axis. The sensor may make some of that noise itself.
QJsonObject axisErrors(const Replay& replay, const Values& ideal, const Values& truth,
                       const Placement& placement)
{
    QJsonArray rows;
    for (std::size_t group = 0; group < replay.groups().size(); ++group) {
        Values real;
        Values own;
        for (std::size_t i = 0; i < ideal.size(); ++i) {
            if (const Observation& seen = replay.observations()[i]; !seen.isHeldOut && seen.group == group) {
                real.push_back(errorOf(replay, seen, truth[i]));
                own.push_back(ideal[i] - truth[i]);
            }
        }
        const double variance = std::pow(spreadOf(real).sd(), 2) - std::pow(spreadOf(own).sd(), 2);
        rows.append(QJsonObject{{"channel", replay.groups()[group].name},
                                {"bias", tidy(placement.lines[group].bias)},
                                {"noise_sd", tidy(std::sqrt(std::fmax(0, variance)))}});
    }
    return merged(neutralErrors(), {{"channels", rows}, {"scale", tidy(placement.lines.front().scale)}});
}

/// The sensor with its bias and scale, and none of its random errors.
QJsonObject quiet(const QJsonObject& sensor)
{
    QJsonObject errors = neutralErrors();
    errors.remove("bias");
    errors.remove("scale");
    QJsonArray rows;
    for (const QJsonValue row : sensor["errors"]["channels"].toArray())
        rows.append(merged(row.toObject(), {{"noise_sd", 0}, {"drift_sd", 0}}));
    errors["channels"] = rows;
    return merged(sensor, {{"errors", errors}});
}

/// A sensor's readings without and with its random errors.
struct Runs {
    Runs(const Replay& replay, const QJsonObject& sensor, double clockOffset)
        : offset(clockOffset), steady(replay.run(quiet(sensor), offset)), noisy(replay.run(sensor, offset))
    {
    }

    double offset;
    Values steady;
    Values noisy;
};

/// How a sensor meets the held-out observations of a group.
struct Agreement {
    /// Of the steady readings minus the real ones.
    Spread errors;
    double medianAbsError = notSent;
    /// Of the noisy readings about the steady ones.
    Spread noise;
    double realNoReturnShare = notSent;
    Curve curve;

    QJsonObject json() const
    {
        return {{"bias", errors.median},
                {"median_abs_error", medianAbsError},
                {"mad", noise.mad},
                {"no_return_share", noise.noReturnShare},
                {"count", static_cast<qint64>(errors.values)}};
    }
};

Agreement agreementOf(const Replay& replay, std::size_t group, const Runs& runs, Curve::Kind kind)
{
    Values errors;
    Values sizes;
    Values noise;
    Values real;
    Curve curve{kind};
    const std::size_t stride = 1 + runs.steady.size() / replay.groups().size() / 4000;
    for (std::size_t i = 0; i < runs.steady.size(); ++i) {
        const Observation& seen = replay.observations()[i];
        if (!seen.isHeldOut || seen.group != group || isNotSent(runs.steady[i]))
            continue;
        real.push_back(seen.real);
        noise.push_back(isValue(runs.steady[i]) ? runs.noisy[i] - runs.steady[i] : noReturn);
        if (const double error = -errorOf(replay, seen, runs.steady[i]); isValue(error)) {
            if (errors.size() % stride == 0)
                curve.points.emplace_back(toSeconds(seen.time) + runs.offset, error);
            errors.push_back(error);
            sizes.push_back(std::abs(error));
        }
    }
    // A few strays would flatten the chart.
    const double typical = spreadOf(sizes).median;
    std::erase_if(curve.points, [typical](const QPointF& point) {
        return typical > 0 && std::abs(point.y()) > 8 * typical;
    });
    return {spreadOf(errors), typical, spreadOf(noise), spreadOf(real).noReturnShare, curve};
}

void report(const Replay& replay, double offset, Result& result)
{
    const Runs old(replay, result.sensor, replay.offset());
    const Runs fresh(replay, merged(result.sensor, result.fitted), offset);
    result.table.titles = {"Channel", "Bias\nbefore", "\nafter", "Median error\nbefore", "\nafter"};
    for (const QString figure : {"MAD", "No return"})
        result.table.titles << figure + "\nreal"
                            << "\nbefore"
                            << "\nafter";
    QJsonArray list;
    for (std::size_t group = 0; group < replay.groups().size(); ++group) {
        const Agreement before = agreementOf(replay, group, old, Curve::Kind::Before);
        const Agreement after = agreementOf(replay, group, fresh, Curve::Kind::After);
        const Group& named = replay.groups()[group];
        const QString label = named.unit.isEmpty() ? named.name : named.name + " (" + named.unit + ')';
        Table::Row row{label,
                       true,
                       {before.errors.median, after.errors.median, before.medianAbsError,
                        after.medianAbsError, after.errors.mad, before.noise.mad, after.noise.mad,
                        after.realNoReturnShare, before.noise.noReturnShare, after.noise.noReturnShare}};
        for (double& figure : row.figures)
            figure = std::round(figure * 1e5) / 1e5;
        result.table.rows.push_back(std::move(row));
        result.charts.push_back(
            {"Time (s)", "Held-out error of " + label, {after.curve, before.curve}, true});
        const QJsonObject real{{"mad", after.errors.mad}, {"no_return_share", after.realNoReturnShare}};
        list.append(QJsonObject{{"channel", named.name},
                                {"unit", named.unit},
                                {"real", real},
                                {"before", before.json()},
                                {"after", after.json()}});
    }
    result.details["held_out"] = list;
}

} // namespace

Result fitScenario(const Scenario& scenario, const QString& sensorId, const Freedom& freedom,
                   HostServices& services, const Progress& progress)
{
    // The runs only ask whether to stop, and must not set the share back.
    double done = 0;
    const Progress rising = [&](double share) { return !progress || progress(done = std::max(done, share)); };
    const Replay replay(scenario, sensorId, services, rising);
    const Placement placement = fitPlacement(replay, freedom, rising);

    Result result{replay.sensor(), placement.pose};
    const QJsonObject placed = withoutErrors(merged(result.sensor, placement.pose));
    const Values ideal = replay.run(placed, placement.offset);
    QJsonObject errors =
        replay.measuresRange()
            ? rangeErrors(replay, ideal, placement.lines.front())
            : axisErrors(replay, ideal, replay.run(placed, placement.offset, truthSuffix), placement);
    errors["dropout_share"] = tidy(lostShare(replay.firstChannel(), replay.firstChannel().size()));
    result.fitted["errors"] = errors;
    if (placement.hasNewOffset)
        result.clock = {replay.logId(), placement.offset};
    if (!placement.undetermined.isEmpty())
        result.notes.append(
            QStringLiteral("The log '%1' does not determine these, so they are taken to be right: %2.")
                .arg(replay.logId(), placement.undetermined.join(", ")));
    result.details = {{"log", replay.logId()},
                      {"standard_errors", placement.standardErrors},
                      {"undetermined", QJsonArray::fromStringList(placement.undetermined)}};
    report(replay, placement.offset, result);
    return result;
}

} // namespace simwright::calibration
