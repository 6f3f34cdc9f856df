#include "app/workbench/studies/StudyDraft.h"

#include "app/workbench/model/Document.h"
#include "core/scenario/AtomicFile.h"
#include "core/scenario/Json.h"
#include "core/scenario/Path.h"

#include <QDir>

namespace simwright {
namespace {

const QString scenarioKey = QStringLiteral("scenario");

/// Any value of an axis may be a file, so a text counts as one if there is such a file.
QJsonValue withFilesMoved(const QJsonValue& value, const QString& from, const QString& to)
{
    if (value.isString()) {
        const QString file = absoluteFile(value.toString(), from);
        return value.toString().contains('.') && QFileInfo(file).isFile() ? QDir(to).relativeFilePath(file)
                                                                          : value;
    }
    if (value.isArray()) {
        QJsonArray list;
        for (const QJsonValue each : value.toArray())
            list.append(withFilesMoved(each, from, to));
        return list;
    }
    QJsonObject object = value.toObject();
    for (const QString& key : object.keys()) {
        if (key != "name" && key != "description")
            object[key] = withFilesMoved(object[key], from, to);
    }
    return value.isObject() ? object : value;
}

} // namespace

StudyDraft::StudyDraft(Document& document) : document_(document)
{
    connect(&document, &Document::replaced, this, [this] {
        isTied_ = false;
        emit changed();
    });
    connect(&document, &Document::settled, this, &StudyDraft::followScenario);
    connect(&document, &Document::saved, this, &StudyDraft::followScenario);
}

QString StudyDraft::title() const
{
    if (!file_.isEmpty())
        return QFileInfo(file_).fileName();
    const QString name = json_["name"].toString();
    return name.isEmpty() ? tr("Untitled study") : name;
}

QString StudyDraft::scenarioFile() const
{
    const QString name = json_[scenarioKey].toString();
    return name.isEmpty() ? name : absoluteFile(name, folder_);
}

bool StudyDraft::isOfOpenScenario() const
{
    return isOpen() && document_.isOpen() &&
           (isTied_ ||
            (!document_.file().isEmpty() && QFileInfo(document_.file()) == QFileInfo(scenarioFile())));
}

study::StudyFile StudyDraft::current() const
{
    QJsonObject json = json_;
    if (isOfOpenScenario() && document_.isModified())
        json[scenarioKey] = document_.json();
    return {json, file_.isEmpty() ? title() : file_, folder_};
}

void StudyDraft::create(const QJsonObject& json)
{
    const QString folder = document_.scenario().folder;
    reset({json, {}, folder.isEmpty() ? QDir::currentPath() : folder}, {});
    tieToOpenScenario();
    isModified_ = false;
    emit changed();
}

void StudyDraft::reset(const study::StudyFile& study, const QString& file)
{
    json_ = study.json;
    folder_ = study.folder;
    file_ = file;
    isModified_ = isTied_ = false;
    emit changed();
}

void StudyDraft::close()
{
    reset({}, {});
}

void StudyDraft::tieToOpenScenario()
{
    isTied_ = true;
    if (json_.contains(scenarioKey))
        emit changed();
    else if (document_.file().isEmpty())
        set(scenarioKey, document_.json());
    else
        followScenario();
}

void StudyDraft::followScenario()
{
    if (!isOfOpenScenario())
        return;
    if (document_.file().isEmpty()) {
        if (document_.isModified() || json_.value(scenarioKey).isObject())
            set(scenarioKey, document_.json());
    } else if (QFileInfo(document_.file()) != QFileInfo(scenarioFile())) {
        set(scenarioKey, QDir(folder_).relativeFilePath(document_.file()));
    }
    emit changed();
}

void StudyDraft::set(const QString& path, const QJsonValue& value)
{
    replace(patched(json_, {{path, value}}));
}

void StudyDraft::replace(const QJsonObject& json)
{
    if (json == json_)
        return;
    json_ = json;
    isModified_ = true;
    emit changed();
}

void StudyDraft::save(const QString& file)
{
    const QFileInfo target(file);
    QJsonObject json = withFilesMoved(json_, folder_, target.absolutePath()).toObject();
    json["format"] = study::studyFormat;
    writeAtomically(file, formatJson(json));
    json_ = json;
    file_ = target.absoluteFilePath();
    folder_ = target.absolutePath();
    isModified_ = false;
    emit changed();
}

} // namespace simwright
