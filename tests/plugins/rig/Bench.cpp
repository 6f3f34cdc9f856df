#include "Bench.h"

#include "core/run/Opening.h"

namespace simwright::testing {

QJsonObject rigWith(const QByteArray& objects, const QByteArray& more)
{
    return parseObject(R"({"format": 1, "world": {"type": "rig", "objects": [)" + objects + "]}" +
                       (more.isEmpty() ? more : ',' + more) + '}');
}

double rangeFrom(const Vec3& origin, double yawDeg, const QByteArray& objects, const QString& folder)
{
    QJsonObject scenario = rigWith(objects, R"("duration_s": 0.01)");
    scenario["sensors"] = QJsonArray{QJsonObject{{"id", "beam"},
                                                 {"type", "lidar"},
                                                 {"mount", "world"},
                                                 {"fov_deg", 0},
                                                 {"position", toJson(origin)},
                                                 {"rotation_deg", QJsonArray{0, 0, yawDeg}}}};
    return runScenario(scenario, folder).channel("beam.scan").value(0);
}

Pose mountPose(const FinishedRun& run, const QString& mount, double seconds)
{
    return run.record->read([&](const Catalog& catalog) {
        const auto found = std::ranges::find(catalog.mounts, mount, &MountTrack::name);
        if (found == catalog.mounts.end())
            throw std::runtime_error("no mount " + mount.toStdString());
        return poseAt(catalog, found->frame, fromSeconds(seconds));
    });
}

QJsonObject imported(const QString& file, const QStringList& options)
{
    Resources resources(builtinRegistry());
    HostServices services(resources);
    return openScenario(file, options, services).json;
}

QByteArray mutated(QByteArray bytes, Random& random)
{
    static const QByteArrayList tokens{"-1", "nan", "inf", "1e308", "99999999999",
                                       "0",  "\n",  " ",   "#",     "\xff\xff\xff\x7f"};
    for (auto edits = 1 + random.below(4); edits > 0 && !bytes.isEmpty(); --edits) {
        const auto at = static_cast<qsizetype>(random.below(bytes.size()));
        const auto length = static_cast<qsizetype>(1 + random.below(12));
        switch (random.below(9) / 2) {
        case 0:
            bytes[at] = static_cast<char>(random.next());
            break;
        case 1:
            bytes.remove(at, length);
            break;
        case 2:
            bytes.insert(at, bytes.mid(at, length));
            break;
        case 3:
            bytes.replace(at, length % 3, tokens[static_cast<qsizetype>(random.below(tokens.size()))]);
            break;
        default:
            bytes.truncate(at);
        }
    }
    return bytes;
}

} // namespace simwright::testing
