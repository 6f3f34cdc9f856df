#include "Survey.h"

#include <simwright/Units.h>

#include <algorithm>

namespace simwright::carmen {
namespace {

// From the line type that says most to the one that says least.
const QStringList frontTypes{"ROBOTLASER1", "FLASER", "RAWLASER1"};
const QStringList rearTypes{"ROBOTLASER2", "RLASER", "RAWLASER2"};

/// A scan of 180 or 360 beams is one of 181 or 361 without its last.
double intervalsOf(std::size_t beams)
{
    return static_cast<double>(std::max<std::size_t>(beams - beams % 2, 1));
}

ScanLayout centredLayout(double fieldOfView, std::size_t beams)
{
    const bool isFullCircle = fieldOfView > 2 * pi - 1e-6;
    return {-fieldOfView / 2, fieldOfView / (isFullCircle ? static_cast<double>(beams) : intervalsOf(beams))};
}

/// Logs give radians to six places, so half a degree is written 0.008727.
double unrounded(double angle)
{
    const double neat = radians(std::round(degrees(angle) * 100) / 100);
    return std::abs(neat - angle) < 1e-6 ? neat : angle;
}

std::optional<ScanLayout> statedLayout(const LaserConfig& config, std::size_t beams)
{
    constexpr double slack = 1.05;
    const bool hasField = config.fieldOfView > 0 && config.fieldOfView < 2 * pi * slack;
    const double sweep = config.angleStep * static_cast<double>(beams - 1);
    if (std::abs(config.firstAngle) > 2 * pi)
        return std::nullopt;
    if (config.angleStep > 0 && sweep <= (hasField ? config.fieldOfView : 2 * pi) * slack)
        return ScanLayout{unrounded(config.firstAngle), unrounded(config.angleStep)};
    if (hasField)
        return ScanLayout{unrounded(config.firstAngle), unrounded(config.fieldOfView / intervalsOf(beams))};
    return std::nullopt;
}

double metresPerUnit(const QString& file, const RangeCounts& ranges, const QString& unit)
{
    constexpr double longestUsual = 90;
    if (unit != "auto")
        return findUnit(unit)->factor;
    if (ranges.lowerQuartile() > longestUsual) {
        throw InputError(
            file, {},
            QStringLiteral(
                "most ranges are %1 or more, too long for metres; set the option unit to cm, mm or m")
                .arg(ranges.lowerQuartile()));
    }
    return 1;
}

} // namespace

bool isRearType(const QString& type)
{
    return rearTypes.contains(type);
}

void Survey::add(const Message& message)
{
    if (const auto* scan = std::get_if<Scan>(&message)) {
        Scans& scans = scans_[scan->type];
        ++scans.count;
        ++scans.countsByBeams[scan->ranges.size()];
        scans.configsByBeams.try_emplace(scan->ranges.size(), scan->config);
        scans.ranges.add(scan->ranges);
    } else if (const auto* given = std::get_if<Parameter>(&message);
               given && given->value && std::isfinite(*given->value)) {
        parameters_.insert(given->name, *given->value);
    }
}

QString Survey::bestOf(const QStringList& types) const
{
    const auto countOf = [&](const QString& type) { return has(type) ? scans_.at(type).count : 0; };
    const std::size_t most = countOf(*std::ranges::max_element(types, {}, countOf));
    const auto best =
        std::ranges::find_if(types, [&](const QString& type) { return 2 * countOf(type) > most; });
    return best == types.end() ? QString() : *best;
}

QString Survey::mainType() const
{
    const QString front = bestOf(frontTypes);
    return front.isEmpty() ? rearType() : front;
}

QString Survey::rearType() const
{
    return bestOf(rearTypes);
}

double Survey::parameter(const QStringList& names) const
{
    const auto found =
        std::ranges::find_if(names, [&](const QString& name) { return parameters_.contains(name); });
    return found == names.end() ? 0 : parameters_[*found];
}

double Survey::statedFieldOfView(bool isRear, std::size_t beams) const
{
    const auto stated = [&](const QString& what) {
        return parameter({(isRear ? "laser_rear_laser_" : "laser_front_laser_") + what,
                          (isRear ? "laser_laser2_" : "laser_laser1_") + what});
    };
    const auto isPossible = [](double angle) { return angle > 0 && angle <= 2 * pi + 1e-3; };
    // Some versions give the field of view in radians.
    const double field = isPossible(stated("fov")) ? unrounded(stated("fov")) : radians(stated("fov"));
    const double sweep = radians(stated("resolution")) * intervalsOf(beams);
    // The parameters are a copy of a settings file, which need not match the scanner: the beams count for
    // more.
    const bool isUsualCount = intervalsOf(beams) == 180 || intervalsOf(beams) == 360;
    if (isPossible(field) && (sweep == 0 || std::abs(sweep - field) < 0.02 * field))
        return field;
    if (isUsualCount)
        return pi;
    if (isPossible(field))
        return field;
    return isPossible(sweep) ? sweep : pi;
}

Pose Survey::mounting(bool isRear) const
{
    const QString stem = isRear ? "robot_rearlaser_" : "robot_frontlaser_";
    const double ahead = parameter({stem + "offset"});
    const double yaw = parameters_.value(stem + "angular_offset", isRear ? pi : 0);
    return {{isRear ? -std::abs(ahead) : ahead, parameter({stem + "side_offset"}), 0}, Quat::fromYaw(yaw)};
}

Laser Survey::laser(const QString& file, const QString& type, const Settings& options) const
{
    const Scans& scans = scans_.at(type);
    const bool isRear = isRearType(type);
    Laser laser{type};
    laser.beams = std::ranges::max_element(scans.countsByBeams, {}, [](const auto& entry) {
                      return entry.second;
                  })->first;
    const std::optional<LaserConfig>& config = scans.configsByBeams.at(laser.beams);

    laser.layout = centredLayout(statedFieldOfView(isRear, laser.beams), laser.beams);
    if (options.number("fov_deg") > 0)
        laser.layout = centredLayout(radians(options.number("fov_deg")), laser.beams);
    else if (config)
        laser.layout = statedLayout(*config, laser.beams).value_or(laser.layout);

    laser.metresPerUnit = metresPerUnit(file, scans.ranges, options.text("unit"));
    const double stated =
        config ? config->maxRange : parameter({isRear ? "robot_rear_laser_max" : "robot_front_laser_max"});
    laser.noReturnFrom =
        std::min(scans.ranges.noReturnLimit().value_or(noReturn), stated > 0 ? stated : noReturn) *
        laser.metresPerUnit;
    if (options.number("no_return_m") > 0)
        laser.noReturnFrom = options.number("no_return_m");

    if (options.flag("laser_offset"))
        laser.mounting = mounting(isRear);
    return laser;
}

} // namespace simwright::carmen
