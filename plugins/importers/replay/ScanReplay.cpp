#include "ScanReplay.h"

#include <QFileInfo>

#include <algorithm>

namespace simwright::replay {
namespace {

// The logs are named after the scans that they keep.
const QString mapLog = QStringLiteral("even");

QString comparedLog(const ScanLog& log)
{
    return log.mapFile.isEmpty() ? "odd" : "placed";
}

double longestRange(const Series& scans)
{
    double longest = 0;
    for (std::size_t i = 0; i < scans.size(); ++i) {
        for (const double range : scans.values(i))
            longest = isValue(range) ? std::max(longest, range) : longest;
    }
    return longest;
}

QJsonObject lidarLike(const ScanLog& log, const Series& scans)
{
    const auto neatDegrees = [](double angle) { return std::round(degrees(angle) * 1e9) / 1e9 + 0.0; };
    const ScanLayout& layout = scans.info().scan;
    // Some scanners repeat their first beam at the end of a turn. The lidar does not.
    const double beams =
        std::min<double>(scans.info().width, std::round(2 * pi / std::abs(layout.angleStep)));
    const double sweep = layout.angleStep * (beams - 1);
    return {{"id", "lidar"},
            {"type", "lidar"},
            {"mount", "robot"},
            {"position", QJsonArray{0, 0, 0.2}},
            {"fov_deg", std::min(neatDegrees(sweep), 360.0)},
            {"resolution_deg", neatDegrees(layout.angleStep)},
            {"centre_deg", neatDegrees(wrapAngle(layout.firstAngle + sweep / 2))},
            {"min_range_m", 0},
            {"max_range_m", std::min(std::floor(longestRange(scans)) + 1, 1000.0)},
            {"trigger_log", comparedLog(log)},
            {"trigger_channel", log.scanChannel}};
}

QJsonObject mapOf(const ScanLog& log)
{
    if (!log.mapFile.isEmpty())
        return {{"id", "map"}, {"type", "ros_map"}, {"file", log.mapFile}};
    return {{"id", "map"},
            {"type", "scan_map"},
            {"log", mapLog},
            {"scan_channel", log.scanChannel},
            {"pose_channel", log.poseChannel}};
}

QJsonObject world(const ScanLog& log, double duration)
{
    // A step records a pose, so a long log takes longer ones.
    constexpr double mostSteps = 100'000;
    const double step = std::clamp(std::ceil(duration / mostSteps * 50) / 50, 0.02, 1e4);
    const QJsonObject robot{{"id", "robot"},
                            {"type", "box"},
                            {"position", QJsonArray{0, 0, 0.15}},
                            {"size", QJsonArray{0.5, 0.4, 0.3}},
                            {"color", "#009e73"},
                            {"category", "robot"},
                            {"motion", "log"},
                            {"log", comparedLog(log)},
                            {"pose_channel", log.poseChannel}};
    return {{"type", "rig"}, {"floor", false}, {"step_s", step}, {"objects", QJsonArray{mapOf(log), robot}}};
}

} // namespace

QJsonObject givenOptions(const Schema& schema, const Settings& options)
{
    QJsonObject given;
    for (const Property& option : schema) {
        if (options.value(option.key) != option.defaultValue)
            given.insert(option.key, options.value(option.key));
    }
    return given;
}

QJsonObject scenarioOf(const ScanLog& log, const Series& scans)
{
    const auto start = std::chrono::floor<std::chrono::seconds>(scans.time(0));
    const double duration = std::floor(toSeconds(scans.time(scans.size() - 1) - start)) + 1;
    const auto attached = [&](const QString& kept) {
        QJsonObject options = log.options;
        options.insert("scans", kept);
        return QJsonObject{{"id", kept},
                           {"file", log.file},
                           {"reader", log.reader},
                           {"options", options},
                           {"offset_s", qint64(-start.count())}};
    };
    QJsonObject compared = attached(comparedLog(log));
    compared.insert(
        "pairs", QJsonArray{QJsonObject{
                     {"id", "scan"}, {"real", log.scanChannel}, {"sim", "lidar.scan"}, {"tolerance", 0.1}}});
    const bool buildsMap = log.mapFile.isEmpty();
    return {{"name", QFileInfo(log.file).fileName()},
            {"description", buildsMap
                                ? "A map from the log's even scans, and a lidar compared with the odd scans, "
                                  "which the map never saw."
                                : "A lidar in the given map, compared with the log's scans."},
            {"duration_s", duration},
            {"world", world(log, duration)},
            {"sensors", QJsonArray{lidarLike(log, scans)}},
            {"logs", buildsMap ? QJsonArray{attached(mapLog), compared} : QJsonArray{compared}}};
}

} // namespace simwright::replay
