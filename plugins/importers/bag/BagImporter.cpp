#include <replay/ScanReplay.h>
#include <ros/BagReader.h>
#include <simwright/Importer.h>

#include <QFile>

#include <algorithm>

namespace simwright {
namespace {

/// Looks at the types of a bag's topics until it knows enough, which is mostly within the first messages.
class Glance final : public ros::Contents {
public:
    bool findsScansAndPoses(ros::Container container, const QString& file)
    {
        try {
            ros::readContainer(container, file, *this);
        } catch (const Cancelled&) {
            // It has seen enough.
        } catch (const InputError&) {
            return false;
        }
        return hasScans_ && hasPoses_;
    }

    std::size_t addTopic(const ros::Topic& topic) override
    {
        const QString type = ros::toText(topic.type);
        const QString all = type + ros::toText(topic.schema);
        hasScans_ |= all.contains("LaserScan");
        hasPoses_ |= all.contains("Odometry") || type.contains("Pose") ||
                     type.contains("TFMessage", Qt::CaseInsensitive);
        if (hasScans_ && hasPoses_)
            throw Cancelled();
        return 0;
    }

    void addMessage(std::size_t /*topic*/, Time /*logTime*/, ros::Bytes data) override
    {
        constexpr std::size_t mostBytes = std::size_t{128} << 20;
        constexpr std::size_t perMessage = 256;
        if ((seen_ += data.size() + perMessage) > mostBytes)
            throw Cancelled();
    }

    void warn(const QString& /*warning*/) override {}
    void progress(double /*share*/) override {}

private:
    bool hasScans_ = false;
    bool hasPoses_ = false;
    std::size_t seen_ = 0;
};

const Series& chooseScans(const QString& file, const Log& log, const QString& topic)
{
    const Series* best = nullptr;
    QStringList known;
    for (const QString& name : log.names()) {
        const Series* series = log.find(name);
        if (series->info().meaning != Meaning::Scan || series->size() < 2 || !log.find(name + ".pose"))
            continue;
        known.append(name);
        if (topic.isEmpty() ? !best || series->size() > best->size() : name == topic || name == '/' + topic)
            best = series;
    }
    if (known.isEmpty())
        throw InputError(
            file, {},
            "a scenario needs two laser scans or more at the times of the robot's poses, from TF, "
            "odometry or a pose topic; if their clocks differ, try the option time=log");
    if (!best)
        throw InputError(file, "options.scan_topic", "'" + topic + "' is none of " + known.join(", "));
    return *best;
}

QString readerOf(const QString& file)
{
    QFile input(file);
    const auto container =
        ros::containerOf(file, input.open(QIODevice::ReadOnly) ? input.read(1 << 16) : QByteArray());
    if (container == ros::Container::Mcap)
        return "mcap";
    return container == ros::Container::Ros1Bag ? "ros1_bag" : "ros2_bag";
}

class BagImporter final : public ImporterPlugin {
public:
    Schema properties() const override
    {
        Schema options{prop::file("map", "A ROS map's YAML file. Empty builds a map from half of the scans."),
                       prop::text("scan_topic", "", "The scans to compare. Empty takes the busiest topic.")};
        std::ranges::copy(ros::bagOptions(), std::back_inserter(options));
        return options;
    }

    /// Any other bag opens as a log.
    Confidence probe(const QString& file, const QByteArray& head) const override
    {
        const auto container = ros::containerOf(file, head);
        return container && Glance().findsScansAndPoses(*container, file) ? Confidence::Certain
                                                                          : Confidence::No;
    }

    QJsonObject import(const QString& file, const Settings& options, Services& services) const override
    {
        const QString map = options.text("map");
        QJsonObject reading = replay::givenOptions(ros::bagOptions(), options);
        if (!map.isEmpty() && !reading.contains("frame"))
            reading.insert("frame", "map");
        reading.insert("scans", "placed");
        const std::shared_ptr<const Log> log = services.openLog(file, reading);
        const Series& scans = chooseScans(file, *log, options.text("scan_topic"));
        const QString name = scans.info().name;
        return replay::scenarioOf({file, readerOf(file), reading, name, name + ".pose", map}, scans);
    }
};

} // namespace
} // namespace simwright

SIMWRIGHT_PLUGIN(simwright::BagImporter)
