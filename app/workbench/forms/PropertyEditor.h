#pragma once

#include <simwright/Property.h>

#include <QWidget>

namespace simwright {

/// The input for one property, chosen by its type.
class PropertyEditor : public QWidget {
    Q_OBJECT

public:
    /// `suggestions` turns a text field into a list that can also be typed in.
    static PropertyEditor* create(const Property& property, const QStringList& suggestions, QWidget* parent);

    /// One value for each thing being edited; never empty.
    virtual void display(const std::vector<QJsonValue>& values) = 0;

signals:
    /// The value fits the property. See PropertyForm::edited for `element`.
    void edited(const QJsonValue& value, int element);

protected:
    PropertyEditor(Property property, QWidget* parent);

    void add(QWidget* widget, int stretch = 1);
    /// Emits `edited`, or says beside the editor why the value does not fit.
    bool offer(const QJsonValue& value, int element = -1);
    /// Undefined if they differ.
    static QJsonValue common(const std::vector<QJsonValue>& values);

    Property property_;

private:
    void explain(const QString& cause);
};

} // namespace simwright
