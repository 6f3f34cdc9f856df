#include <formats/Carmen.h>
#include <simwright/Importer.h>

#include <QFileInfo>

#include <algorithm>

namespace simwright {
namespace {

const QString mapLog = QStringLiteral("even");
const QString heldOutLog = QStringLiteral("odd");

/// The options that differ from their defaults, so that the scenario stays short.
QJsonObject givenOptions(const Settings& options)
{
    QJsonObject given;
    for (const Property& option : formats::carmenOptions()) {
        if (options.value(option.key) != option.defaultValue)
            given.insert(option.key, options.value(option.key));
    }
    return given;
}

/// Some tools print Unix times to six digits, or write none, which leaves most scans at one instant.
bool hasLostTimes(const Series& scans)
{
    std::size_t bunched = 0;
    for (std::size_t i = 1; i < scans.size(); ++i)
        bunched += scans.time(i) - scans.time(i - 1) < std::chrono::microseconds(1);
    return 2 * bunched > scans.size();
}

std::shared_ptr<const Log> openScans(const QString& file, const QJsonObject& options, Services& services)
{
    std::shared_ptr<const Log> log = services.openLog(file, options);
    const Series* scans = log->find("scan");
    const Series* poses = log->find("pose");
    if (!scans || !poses || scans->size() < 2)
        throw InputError(file, {}, "a map and a comparison need two laser scans or more");
    for (std::size_t i = 0; i < poses->size(); ++i) {
        if (isValue(poses->values(i).front()))
            return log;
    }
    throw InputError(file, {}, "the scans have no poses, and there are no ODOM lines to take them from");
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

QJsonObject lidarLike(const Series& scans)
{
    const auto neatDegrees = [](double angle) { return std::round(degrees(angle) * 1e9) / 1e9 + 0.0; };
    const ScanLayout& layout = scans.info().scan;
    const double sweep = layout.angleStep * (scans.info().width - 1);
    return {{"id", "lidar"},
            {"type", "lidar"},
            {"mount", "robot"},
            {"position", QJsonArray{0, 0, 0.2}},
            {"fov_deg", std::min(neatDegrees(sweep), 360.0)},
            {"resolution_deg", neatDegrees(layout.angleStep)},
            {"centre_deg", neatDegrees(wrapAngle(layout.firstAngle + sweep / 2))},
            {"min_range_m", 0},
            {"max_range_m", std::min(std::floor(longestRange(scans)) + 1, 1000.0)},
            {"trigger_log", heldOutLog},
            {"trigger_channel", "scan"}};
}

QJsonObject world(double duration)
{
    // A step records a pose, so a long log takes longer ones.
    constexpr double mostSteps = 100'000;
    const double step = std::clamp(std::ceil(duration / mostSteps * 50) / 50, 0.02, 1e4);
    const QJsonObject map{{"id", "map"}, {"type", "scan_map"}, {"log", mapLog}};
    const QJsonObject robot{{"id", "robot"},
                            {"type", "box"},
                            {"position", QJsonArray{0, 0, 0.15}},
                            {"size", QJsonArray{0.5, 0.4, 0.3}},
                            {"color", "#009e73"},
                            {"category", "robot"},
                            {"motion", "log"},
                            {"log", heldOutLog},
                            {"pose_channel", "pose"}};
    return {{"type", "rig"}, {"floor", false}, {"step_s", step}, {"objects", QJsonArray{map, robot}}};
}

/// Builds a map from half of a log's scans, and compares a simulated lidar with the other half.
class CarmenImporter final : public ImporterPlugin {
public:
    Schema properties() const override { return formats::carmenOptions(); }

    Confidence probe(const QString& /*file*/, const QByteArray& head) const override
    {
        return formats::probeCarmen(head);
    }

    QJsonObject import(const QString& file, const Settings& options, Services& services) const override
    {
        constexpr int usualRateHz = 5;
        QJsonObject reading = givenOptions(options);
        std::shared_ptr<const Log> log = openScans(file, reading, services);
        if (hasLostTimes(*log->find("scan"))) {
            services.warn(
                {file,
                 {},
                 QStringLiteral("most scans share their time, so they are played at %1 Hz (option rate_hz)")
                     .arg(usualRateHz),
                 Severity::Warning});
            reading.insert("rate_hz", usualRateHz);
            log = openScans(file, reading, services);
        }
        const Series& scans = *log->find("scan");
        const auto start = std::chrono::floor<std::chrono::seconds>(scans.time(0));
        const double duration = std::floor(toSeconds(scans.time(scans.size() - 1) - start)) + 1;

        const auto attached = [&](const QString& half) {
            QJsonObject halfReading = reading;
            halfReading.insert("scans", half);
            return QJsonObject{{"id", half},
                               {"file", file},
                               {"reader", "carmen"},
                               {"options", halfReading},
                               {"offset_s", qint64(-start.count())}};
        };
        QJsonObject heldOut = attached(heldOutLog);
        heldOut.insert("pairs",
                       QJsonArray{QJsonObject{
                           {"id", "scan"}, {"real", "scan"}, {"sim", "lidar.scan"}, {"tolerance", 0.1}}});
        return {{"name", QFileInfo(file).fileName()},
                {"description", "A map from the log's even scans, and a lidar compared with the odd scans, "
                                "which the map never saw."},
                {"duration_s", duration},
                {"world", world(duration)},
                {"sensors", QJsonArray{lidarLike(scans)}},
                {"logs", QJsonArray{attached(mapLog), heldOut}}};
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::CarmenImporter)
