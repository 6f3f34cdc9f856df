#include "app/workbench/model/Document.h"

#include "core/scenario/Path.h"
#include "core/scenario/Validation.h"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace simwright {

class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& name, QJsonObject before, QJsonObject after, QString mergeKey)
        : QUndoCommand(name),
          document_(document),
          before_(std::move(before)),
          after_(std::move(after)),
          mergeKey_(std::move(mergeKey))
    {
    }

    void undo() override { restore(before_); }
    void redo() override { restore(after_); }
    int id() const override { return mergeKey_.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand* command) override
    {
        const auto& next = static_cast<const Step&>(*command);
        if (next.mergeKey_ != mergeKey_ || mergeUntil_.hasExpired())
            return false;
        after_ = next.after_;
        mergeUntil_ = next.mergeUntil_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    void restore(const QJsonObject& json)
    {
        document_.gesture_.reset();
        document_.setJson(json);
    }

    Document& document_;
    QJsonObject before_;
    QJsonObject after_;
    QString mergeKey_;
    QDeadlineTimer mergeUntil_{1500};
};

std::vector<Settings> Document::entries(const QString& list) const
{
    const Schema onlyList{*findProperty(ScenarioSchema::root(), list)};
    return validate({{list, json()[list]}}, onlyList, scenario_, {}).settings.list(list);
}

QString Document::title() const
{
    const QString source = file_.isEmpty() ? scenario_.source : file_;
    if (!source.isEmpty())
        return QFileInfo(source).fileName();
    return scenario_.json["name"].toString(tr("Untitled"));
}

void Document::reset(const Scenario& scenario, const QString& file)
{
    gesture_.reset();
    scenario_ = rebased(scenario, {}, registry_);
    file_ = file;
    undoStack_.clear();
    emit replaced();
    emit changed();
    emit settled();
}

void Document::save(const QString& file)
{
    const Scenario written = saveScenario(scenario_, file, registry_);
    scenario_.source = file_ = QFileInfo(file).absoluteFilePath();
    scenario_.folder = written.folder;
    undoStack_.setClean();
    emit saved();
}

void Document::edit(const QString& name, const Patch& patch, const QString& mergeKey)
{
    endGesture();
    const QJsonObject after = patched(scenario_.json, patch);
    if (after != scenario_.json)
        undoStack_.push(new Step(*this, name, scenario_.json, after, mergeKey));
}

void Document::beginGesture(const QString& name)
{
    cancelGesture();
    gesture_ = {name, scenario_.json};
}

void Document::updateGesture(const Patch& patch)
{
    if (gesture_)
        setJson(patched(gesture_->before, patch));
}

void Document::endGesture()
{
    const std::optional<PendingGesture> ended = std::exchange(gesture_, std::nullopt);
    if (ended && ended->before != scenario_.json)
        undoStack_.push(new Step(*this, ended->name, ended->before, scenario_.json, {}));
    if (ended)
        emit settled();
}

void Document::cancelGesture()
{
    if (const std::optional<PendingGesture> cancelled = std::exchange(gesture_, std::nullopt))
        setJson(cancelled->before);
}

void Document::setJson(const QJsonObject& json)
{
    if (json == scenario_.json)
        return;
    scenario_.json = json;
    emit changed();
    if (!gesture_)
        emit settled();
}

} // namespace simwright
