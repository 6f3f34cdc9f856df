#include "core/calibration/Placement.h"

#include "core/calibration/Readings.h"
#include "core/scenario/Json.h"

#include <Eigen/Cholesky>

namespace simwright::calibration {
namespace {

using Values = std::vector<double>;

/// Those before Scale need a run for each derivative. A bias for each group follows.
enum Index : std::size_t { X, Y, Z, Roll, Pitch, Yaw, Clock, Scale, FirstBias };

constexpr double laxSlack = 20;

struct Unknown {
    QString name;
    /// For a derivative.
    double step = 0;
    /// The greatest standard error at which it still counts as determined.
    double limit = HUGE_VAL;
    bool isFree = false;
};

/// Cauchy's loss, which gives outliers little say. `error` is in standard deviations.
double weightOf(double error)
{
    return 1 / (1 + error * error / 6);
}

class Solver {
public:
    Solver(const Replay& replay, const Freedom& freedom, const Progress& progress)
        : replay_(replay), progress_(progress), ideal_(withoutErrors(replay.sensor()))
    {
        for (const char* name : {"x", "y", "z"})
            unknowns_.push_back({name, 1e-3, 0.005, freedom.pose});
        for (const char* name : {"roll", "pitch", "yaw"})
            unknowns_.push_back({name, 0.05, 0.25, freedom.pose});
        unknowns_.push_back({"clock offset", 1e-3, 0.05, freedom.clock});
        unknowns_.push_back({"scale", 0, 0.01, freedom.bias && replay.measuresRange()});
        const Vec3 position = replay.settings().vector("position");
        const Vec3 angles = replay.settings().vector("rotation_deg");
        const Settings errors = replay.settings().group("errors");
        start_ = {position.x, position.y, position.z,      angles.x,
                  angles.y,   angles.z,   replay.offset(), errors.number("scale")};
        for (const Group& group : replay.groups()) {
            order_.push_back(unknowns_.size());
            unknowns_.push_back({group.name + " bias", 0, HUGE_VAL, freedom.bias});
            start_.push_back(errors.number("bias"));
        }
        order_.insert(order_.end(), {Scale, Clock, Yaw, X, Y, Pitch, Z, Roll});
        moveTo(start_);
    }

    Placement solve()
    {
        const std::vector<Unknown> given = unknowns_;
        if (unknowns_[Clock].isFree)
            tryAlignedSignals();
        if (const auto count = spreadOf(errors(values_, simulated_)).values; count < fewestValues)
            throw InputError(
                replay_.logFile(), {},
                QStringLiteral(
                    "too little data: a fit needs %1 readings that meet a simulated one, and has %2")
                    .arg(fewestValues)
                    .arg(count));
        // Far from the answer the misfit passes for noise, so at first the limits are lax.
        converge(laxSlack);
        converge(1);
        Values kept = values_;
        for (std::size_t j = 0; j < unknowns_.size(); ++j) {
            unknowns_[j].isFree = std::ranges::count(chosen_, j) > 0;
            kept[j] = unknowns_[j].isFree ? values_[j] : start_[j];
        }
        if (kept != values_) {
            moveTo(kept);
            converge(laxSlack);
        }
        return placement(given);
    }

private:
    static QJsonArray triple(const Values& values, Index first)
    {
        return {values[first], values[first + 1], values[first + 2]};
    }

    Values simulate(const Values& values) const
    {
        return replay_.run(
            merged(ideal_, {{"position", triple(values, X)}, {"rotation_deg", triple(values, Roll)}}),
            values[Clock]);
    }

    void moveTo(const Values& values)
    {
        values_ = values;
        simulated_ = simulate(values);
    }

    /// Not a value for what is held out, or lacks a value on either side.
    Values errors(const Values& values, const Values& simulated) const
    {
        Values list;
        for (const Observation& seen : replay_.observations()) {
            const double error = errorOf(
                replay_, seen, simulated[list.size()] * values[Scale] + values[FirstBias + seen.group]);
            list.push_back(seen.isHeldOut || !isValue(error) ? notSent : error);
        }
        return list;
    }

    /// For each group, the typical size of its errors.
    Values sizesOf(const Values& errors) const
    {
        std::vector<Values> byGroup(replay_.groups().size());
        for (std::size_t i = 0; i < errors.size(); ++i)
            byGroup[replay_.observations()[i].group].push_back(std::abs(errors[i]));
        Values sizes;
        for (const Values& group : byGroup)
            sizes.push_back(std::fmax(1.4826 * spreadOf(group).median, 1e-4));
        return sizes;
    }

    /// The mean loss over the observations that have an error.
    double cost(const Values& errors, const Values& sizes) const
    {
        double sum = 0;
        std::size_t count = 0;
        for (std::size_t i = 0; i < errors.size(); ++i) {
            if (isValue(errors[i])) {
                sum -= std::log(weightOf(errors[i] / sizes[replay_.observations()[i].group]));
                ++count;
            }
        }
        return count < fewestValues ? HUGE_VAL : sum / static_cast<double>(count);
    }

    /// A clock that is far off is beyond the reach of derivatives.
    void tryAlignedSignals()
    {
        const std::optional<double> offset = replay_.signalOffset();
        if (!offset)
            return;
        Values aligned = values_;
        aligned[Clock] = *offset;
        const Values now = errors(values_, simulated_);
        const Values sizes = sizesOf(now);
        if (cost(errors(aligned, simulate(aligned)), sizes) < 0.5 * cost(now, sizes)) {
            start_ = aligned;
            moveTo(aligned);
        }
    }

    /// A column for each unknown. An entry is not a value where the reading jumps, as at an edge.
    std::vector<Values> derivatives() const
    {
        std::vector<Values> columns(unknowns_.size(), Values(simulated_.size()));
        for (std::size_t j = 0; j < Scale; ++j) {
            if (!unknowns_[j].isFree)
                continue;
            const double step = unknowns_[j].step;
            Values moved = values_;
            moved[j] += step;
            const Values up = simulate(moved);
            moved[j] -= 2 * step;
            const Values down = simulate(moved);
            for (std::size_t i = 0; i < up.size(); ++i) {
                const bool isSmooth = std::abs(up[i] + down[i] - 2 * simulated_[i]) < 0.005;
                columns[j][i] = isSmooth ? values_[Scale] * (up[i] - down[i]) / (2 * step) : notSent;
            }
        }
        columns[Scale] = simulated_;
        for (std::size_t i = 0; i < simulated_.size(); ++i)
            columns[FirstBias + replay_.observations()[i].group][i] = 1;
        return columns;
    }

    /// In order, the unknowns that the data determine beside those chosen before.
    void choose(const Eigen::MatrixXd& information, double slack)
    {
        chosen_.clear();
        Eigen::MatrixXd left = information;
        for (const std::size_t index : order_) {
            const auto j = static_cast<Eigen::Index>(index);
            const double own = left(j, j);
            if (!unknowns_[index].isFree || own <= 1e-4 * information(j, j))
                continue;
            // A rough figure beats a clearly wrong one, which would bend the others to make up for it.
            const double error = 1 / std::sqrt(own);
            const bool isClearlyOff = std::abs(values_[index] - start_[index]) > 3 * error;
            if (error > (isClearlyOff ? laxSlack : slack) * unknowns_[index].limit)
                continue;
            chosen_.push_back(index);
            const Eigen::VectorXd column = left.col(j);
            for (Eigen::Index k = 0; k < left.cols(); ++k)
                left.col(k) -= column * (column[k] / own);
        }
    }

    /// False once it has nowhere better to go.
    bool improve(double slack)
    {
        const Values now = errors(values_, simulated_);
        const Values sizes = sizesOf(now);
        const std::vector<Values> columns = derivatives();
        const auto count = std::ssize(unknowns_);
        Eigen::MatrixXd information = Eigen::MatrixXd::Zero(count, count);
        Eigen::VectorXd gradient = Eigen::VectorXd::Zero(count);
        Eigen::VectorXd row(count);
        for (std::size_t i = 0; i < now.size(); ++i) {
            const double size = sizes[replay_.observations()[i].group];
            for (Eigen::Index j = 0; j < count; ++j)
                row[j] = columns[j][i] / size;
            if (!isValue(now[i] + row.sum()))
                continue;
            const double weight = weightOf(now[i] / size);
            for (Eigen::Index j = 0; j < count; ++j)
                information.col(j) += row * (weight * row[j]);
            gradient += row * (weight * now[i] / size);
        }
        choose(information, slack);
        if (chosen_.empty())
            return false;
        const Eigen::LLT<Eigen::MatrixXd> factors(Eigen::MatrixXd(information(chosen_, chosen_)));
        const Eigen::VectorXd step = factors.solve(Eigen::VectorXd(gradient(chosen_)));
        bool isSmall = true;
        for (Eigen::Index k = 0; k < step.size(); ++k) {
            const Eigen::VectorXd spread =
                factors.solve(Eigen::VectorXd(Eigen::VectorXd::Unit(step.size(), k)));
            standardErrors_[chosen_[k]] = std::sqrt(spread[k]);
            isSmall = isSmall && std::abs(step[k]) < 0.3 * std::sqrt(spread[k]);
        }
        for (const double share : {1.0, 0.5, 0.2, 0.05}) {
            Values tried = values_;
            for (Eigen::Index k = 0; k < step.size(); ++k)
                tried[chosen_[k]] += share * step[k];
            Values simulated = simulate(tried);
            if (cost(errors(tried, simulated), sizes) < cost(now, sizes)) {
                values_ = tried;
                simulated_ = std::move(simulated);
                return !isSmall;
            }
        }
        return false;
    }

    void converge(double slack)
    {
        for (int round = 0; round < 15 && improve(slack); ++round)
            reportProgress(progress_, 1 - std::pow(0.85, ++rounds_));
    }

    Placement placement(const std::vector<Unknown>& given) const
    {
        Placement found{.offset = values_[Clock] == replay_.offset()
                                      ? replay_.offset()
                                      : std::round(values_[Clock] * 1e5) / 1e5};
        found.hasNewOffset = found.offset != replay_.offset();
        Values rounded = values_;
        for (std::size_t j = 0; j < unknowns_.size(); ++j) {
            if (unknowns_[j].isFree) {
                rounded[j] = std::round(values_[j] * 1e4) / 1e4;
                found.standardErrors[unknowns_[j].name] = tidy(standardErrors_.at(j));
            } else if (given[j].isFree) {
                found.undetermined.append(unknowns_[j].name);
            }
            if (j >= FirstBias)
                found.lines.push_back({values_[j], values_[Scale]});
        }
        for (const auto& [key, first] : {std::pair("position", X), std::pair("rotation_deg", Roll)}) {
            if (triple(values_, first) != triple(start_, first))
                found.pose[key] = triple(rounded, first);
        }
        return found;
    }

    const Replay& replay_;
    const Progress& progress_;
    QJsonObject ideal_;
    std::vector<Unknown> unknowns_;
    /// Who has the first claim to an effect.
    std::vector<std::size_t> order_;
    std::vector<std::size_t> chosen_;
    Values start_;
    Values values_;
    Values simulated_;
    std::map<std::size_t, double> standardErrors_;
    int rounds_ = 0;
};

} // namespace

double errorOf(const Replay& replay, const Observation& observation, double simulated)
{
    const double turn = replay.groups()[observation.group].turn;
    return turn > 0 ? std::remainder(observation.real - simulated, turn) : observation.real - simulated;
}

Placement fitPlacement(const Replay& replay, const Freedom& freedom, const Progress& progress)
{
    return Solver(replay, freedom, progress).solve();
}

} // namespace simwright::calibration
