#include <simwright/Settings.h>

namespace simwright {

QString joinPath(const QString& parent, const QString& key)
{
    return parent.isEmpty() || key.isEmpty() ? parent + key : parent + '.' + key;
}

Settings::Settings(QJsonObject values, QString file, QString path)
    : values_(std::move(values)), file_(std::move(file)), path_(std::move(path))
{
}

QJsonValue Settings::value(const QString& key) const
{
    QJsonValue found = values_.value(key);
    if (found.isUndefined())
        throw std::logic_error("it reads the property '" + key.toStdString() +
                               "', which it does not declare");
    return found;
}

bool Settings::flag(const QString& key) const
{
    return value(key).toBool();
}

qint64 Settings::integer(const QString& key) const
{
    return value(key).toInteger();
}

double Settings::number(const QString& key) const
{
    return value(key).toDouble();
}

QString Settings::text(const QString& key) const
{
    return value(key).toString();
}

Color Settings::color(const QString& key) const
{
    const uint bits = text(key).mid(1).toUInt(nullptr, 16);
    return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
            static_cast<std::uint8_t>(bits)};
}

Vec3 Settings::vector(const QString& key) const
{
    return vec3FromJson(value(key));
}

std::vector<Vec3> Settings::points(const QString& key) const
{
    std::vector<Vec3> points;
    for (const QJsonValue point : value(key).toArray())
        points.push_back(vec3FromJson(point));
    return points;
}

Settings Settings::group(const QString& key) const
{
    return Settings(value(key).toObject(), file_, joinPath(path_, key));
}

std::vector<Settings> Settings::list(const QString& key) const
{
    std::vector<Settings> rows;
    for (const QJsonValue row : value(key).toArray()) {
        const QString id = row["id"].toString();
        const QString name = id.isEmpty() ? QString::number(rows.size()) : id;
        rows.emplace_back(row.toObject(), file_, joinPath(joinPath(path_, key), name));
    }
    return rows;
}

Pose Settings::pose() const
{
    return {vector("position"), Quat::fromRollPitchYaw(vector("rotation_deg") * radians(1))};
}

Problem Settings::problem(const QString& key, const QString& cause) const
{
    return {file_, joinPath(path_, key), cause};
}

} // namespace simwright
