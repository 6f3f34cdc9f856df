#include "racing/torcs/ParamsWriter.h"

#include "racing/engine/Engine.h"

#include <QDir>

#include <algorithm>

namespace simwright::racing {

ParamsWriter::ParamsWriter()
{
    xml_.setAutoFormatting(true);
    xml_.writeStartDocument();
    xml_.writeStartElement("params");
    xml_.writeAttribute("name", "Simwright");
}

ParamsWriter& ParamsWriter::section(const QStringList& path)
{
    const auto shared = std::ranges::mismatch(open_, path).in2 - path.begin();
    for (; open_.size() > shared; open_.removeLast())
        xml_.writeEndElement();
    for (const QString& name : path.mid(shared)) {
        xml_.writeStartElement("section");
        xml_.writeAttribute("name", name);
    }
    open_ = path;
    return *this;
}

ParamsWriter& ParamsWriter::text(const QString& key, const QString& value)
{
    return add("attstr", key, value);
}

ParamsWriter& ParamsWriter::number(const QString& key, double value)
{
    return add("attnum", key, QString::number(value, 'g', 10));
}

ParamsWriter& ParamsWriter::add(const QString& element, const QString& key, const QString& value)
{
    xml_.writeEmptyElement(element);
    xml_.writeAttribute("name", key);
    xml_.writeAttribute("val", value);
    return *this;
}

void ParamsWriter::save(const QString& path)
{
    xml_.writeEndDocument();
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(text_) != text_.size() || !file.flush())
        throw EngineFailure(path + " cannot be written: " + file.errorString());
}

} // namespace simwright::racing
