#include <formats/Carmen.h>
#include <replay/ScanReplay.h>
#include <simwright/Importer.h>

namespace simwright {
namespace {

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
        QJsonObject reading = replay::givenOptions(properties(), options);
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
        return replay::scenarioOf({file, "carmen", reading, "scan", "pose"}, *log->find("scan"));
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::CarmenImporter)
