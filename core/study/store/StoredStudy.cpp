#include "core/study/store/StoredStudy.h"

#include "core/scenario/Json.h"

#include <simwright/Text.h>

#include <QDir>

namespace simwright::study {

StoredStudy::StoredStudy(const QString& outFolder, Resources& resources)
    : folder(outFolder),
      manifest(Manifest::read(outFolder)),
      study(openStudy(manifest.file(), resources, manifest.scenarios())),
      runs(QDir(outFolder).filePath(files::journal), Journal::Access::Read)
{
}

QJsonObject StoredStudy::summary() const
{
    const QString file = QDir(folder).filePath(files::summary);
    return QFile::exists(file) ? parseJson(readTextFile(file), file).toObject() : QJsonObject();
}

} // namespace simwright::study
