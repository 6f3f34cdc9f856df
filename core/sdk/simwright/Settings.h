#pragma once

#include <simwright/Problem.h>
#include <simwright/Property.h>
#include <simwright/Shape.h>

namespace simwright {

/// Values that passed their schema, with defaults filled in and file paths made absolute.
/// Reading a key that the schema lacks throws std::logic_error.
class Settings {
public:
    Settings() = default;
    /// `file` and `path` say where the values came from, for messages.
    explicit Settings(QJsonObject values, QString file = {}, QString path = {});

    bool flag(const QString& key) const;
    qint64 integer(const QString& key) const;
    double number(const QString& key) const;
    /// Also for choices and files.
    QString text(const QString& key) const;
    Color color(const QString& key) const;
    Vec3 vector(const QString& key) const;
    std::vector<Vec3> points(const QString& key) const;
    Settings group(const QString& key) const;
    /// The rows of a table, or a world's "objects".
    std::vector<Settings> list(const QString& key) const;
    QJsonValue value(const QString& key) const;
    /// From prop::position and prop::rotation.
    Pose pose() const;

    const QJsonObject& json() const { return values_; }
    /// Such as "world.objects.crate": the value for Body::item and Shape::item.
    const QString& path() const { return path_; }

    /// Names the file and the key. Throw it as an InputError, or pass it to Services::warn.
    Problem problem(const QString& key, const QString& cause) const;

private:
    QJsonObject values_;
    QString file_;
    QString path_;
};

/// `parent.key`, where either may be empty.
QString joinPath(const QString& parent, const QString& key);

} // namespace simwright
