#include "core/calibration/Calibration.h"

#include "core/calibration/Readings.h"
#include "core/scenario/Json.h"
#include "core/scenario/ScenarioSchema.h"

#include <QFileInfo>

namespace simwright::calibration {

QString figureText(double value)
{
    return std::isfinite(value) ? QString::number(value + 0.0, 'g', 4) : QStringLiteral("-");
}

QJsonObject Result::parameters() const
{
    QJsonObject flat = fitted;
    const QJsonObject errors = flat.take("errors").toObject();
    if (clock)
        flat["offset_s"] = clock->second;
    return merged(flat, errors);
}

std::vector<QStringList> Result::parameterRows() const
{
    const QJsonObject neutral = neutralErrors();
    const QJsonObject all = parameters();
    std::vector<QStringList> rows;
    for (auto entry = all.begin(); entry != all.end(); ++entry) {
        if (entry.key() != "channels" && entry.value() != neutral[entry.key()])
            rows.push_back({entry.key(), compactJson(entry.value())});
    }
    for (const QJsonValue row : all["channels"].toArray()) {
        for (const char* key : {"bias", "noise_sd", "drift_sd"}) {
            if (row[key].toDouble() != 0)
                rows.push_back({row["channel"].toString() + ' ' + key, figureText(row[key].toDouble())});
        }
    }
    return rows;
}

QByteArray Result::preset(const QString& file) const
{
    QJsonObject settings = merged(sensor, fitted);
    for (const char* key : {"id", "type", "enabled", "mount", "position", "rotation_deg", "row",
                            "trigger_log", "trigger_channel"})
        settings.remove(key);
    QString name = QFileInfo(file).fileName();
    for (const QString suffix : {".json", ".preset"}) {
        if (name.endsWith(suffix))
            name.chop(suffix.size());
    }
    return formatJson(
        QJsonObject{{"format", 1}, {"name", name}, {"type", sensor["type"]}, {"settings", settings}});
}

Patch Result::patch(const QString& sensorId) const
{
    const QString path = joinPath(paths::sensors, sensorId);
    Patch changes;
    for (auto entry = fitted.begin(); entry != fitted.end(); ++entry) {
        if (entry.key() != "errors")
            changes.push_back({joinPath(path, entry.key()), entry.value()});
    }
    const QJsonObject errors = fitted["errors"].toObject();
    for (auto entry = errors.begin(); entry != errors.end(); ++entry)
        changes.push_back({path + ".errors." + entry.key(), entry.value()});
    if (clock) {
        const QString log = joinPath(paths::logs, clock->first);
        changes.push_back({log + ".align", "offset"});
        changes.push_back({log + ".offset_s", clock->second});
    }
    return changes;
}

} // namespace simwright::calibration
