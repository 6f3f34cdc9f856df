#pragma once

#include <QStringList>
#include <QXmlStreamWriter>

namespace simwright::racing {

/// Writes a TORCS params file.
class ParamsWriter {
public:
    ParamsWriter();

    /// Makes `path` the section that attributes go to. One that has been left cannot be opened again.
    ParamsWriter& section(const QStringList& path);
    ParamsWriter& text(const QString& key, const QString& value);
    /// In SI units.
    ParamsWriter& number(const QString& key, double value);
    /// Makes the folder too. Throws EngineFailure.
    void save(const QString& path);

private:
    ParamsWriter& add(const QString& element, const QString& key, const QString& value);

    QByteArray text_;
    QXmlStreamWriter xml_{&text_};
    QStringList open_;
};

} // namespace simwright::racing
