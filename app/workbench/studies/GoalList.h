#pragma once

#include <simwright/Property.h>

#include <QWidget>

class QBoxLayout;

namespace simwright {

/// Edits a study's objectives or constraints: for each, a metric, and under it the other keys of its schema.
class GoalList : public QWidget {
    Q_OBJECT

public:
    explicit GoalList(Schema schema);

    void display(const QJsonArray& goals, const QStringList& metrics);
    /// Adds one for the first metric that none has yet.
    void add();

signals:
    void edited(const QJsonArray& goals);

private:
    void rebuild();
    QWidget* editorOf(qsizetype row, const Property& property);
    void set(qsizetype row, const QString& key, const QJsonValue& value);

    Schema schema_;
    QJsonArray goals_;
    QStringList metrics_;
    QBoxLayout* column_;
};

} // namespace simwright
