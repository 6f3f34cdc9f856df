#pragma once

#include "core/scenario/Scenario.h"
#include "core/scenario/ScenarioSchema.h"

#include <QUndoStack>

namespace simwright {

/// The open scenario and its undo history. File paths in it are absolute until it is saved.
class Document : public QObject {
    Q_OBJECT

public:
    explicit Document(const Registry& registry) : registry_(registry) {}

    bool isOpen() const { return !scenario_.json.isEmpty(); }
    const Scenario& scenario() const { return scenario_; }
    const QJsonObject& json() const { return scenario_.json; }
    const Registry& registry() const { return registry_; }
    ScenarioSchema schema() const { return {registry_, scenario_.json}; }
    /// The entries of a list with fixed members, such as the logs, with their defaults filled in.
    std::vector<Settings> entries(const QString& list) const;
    /// Empty until it is first saved.
    const QString& file() const { return file_; }
    QString title() const;
    bool isModified() const { return !undoStack_.isClean(); }
    QUndoStack& undoStack() { return undoStack_; }

    /// Starts afresh with another scenario. An empty one closes the document.
    void reset(const Scenario& scenario, const QString& file);
    /// Throws InputError, and then changes nothing.
    void save(const QString& file);

    /// One undo step called `name`, or none if nothing changes.
    /// Steps that follow each other closely with the same `mergeKey` become one.
    void edit(const QString& name, const Patch& patch, const QString& mergeKey = {});

    // A gesture shows its effect at once, and becomes one undo step when it ends.
    void beginGesture(const QString& name);
    /// The patch applies to the scenario as it was when the gesture began.
    void updateGesture(const Patch& patch);
    void endGesture();
    void cancelGesture();
    bool inGesture() const { return gesture_.has_value(); }

signals:
    /// After any edit, undo or reset.
    void changed();
    /// Like `changed`, but for a gesture only when it is over. For what is too slow to follow the mouse.
    void settled();
    /// Before `changed`, when another scenario took its place.
    void replaced();
    void saved();

private:
    class Step;
    struct PendingGesture {
        QString name;
        QJsonObject before;
    };

    void setJson(const QJsonObject& json);

    const Registry& registry_;
    Scenario scenario_;
    QString file_;
    std::optional<PendingGesture> gesture_;
    QUndoStack undoStack_;
};

} // namespace simwright
