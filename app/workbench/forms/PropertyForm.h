#pragma once

#include <simwright/Property.h>

#include <QWidget>

#include <functional>

class QGridLayout;
class QLabel;
class QToolButton;

namespace simwright {

class PropertyEditor;

/// An editor for each property of a schema, with its unit, limits, help and reset.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    /// The values of one of the things being edited.
    struct Values {
        /// What the user set: these can be reset.
        QJsonObject own;
        /// Shown for what `own` leaves out, in place of the schema's defaults.
        QJsonObject inherited;
    };
    /// Names to offer for a text property, such as the mounts. With none it is a plain field.
    using Suggestions = std::function<QStringList(const Property&)>;

    explicit PropertyForm(QWidget* parent = nullptr);

    void setSchema(const Schema& schema, const Suggestions& suggestions = {});
    /// With several, a property that differs between them shows as mixed.
    void setValues(const std::vector<Values>& values);
    /// Shows only the properties whose title, key or help holds the text.
    void setFilter(const QString& text);
    /// From the next schema on, each property has a button that asks to vary it.
    void offerVarying() { offersVarying_ = true; }

signals:
    /// `path` is dotted, as in "errors.bias". An undefined value means reset.
    /// Where only one number of a vector was edited, `element` is its index, and otherwise -1.
    void edited(const QString& path, const QJsonValue& value, int element);
    void varyRequested(const QString& path);

private:
    struct Row {
        Property property;
        QString path;
        QWidget* label = nullptr;
        /// Both null for the heading of a group.
        PropertyEditor* editor = nullptr;
        QToolButton* reset = nullptr;
        QToolButton* vary = nullptr;
    };

    void addRows(const Schema& schema, const QString& parent, const Suggestions& suggestions);
    QToolButton* addButton(const QString& name, const QString& iconName, const QString& tip, int column);
    void updateVisibility();
    QJsonValue valueOf(const Values& values, const QString& path) const;

    QGridLayout* grid_;
    std::vector<Row> rows_;
    std::vector<Values> values_;
    QString filter_;
    bool offersVarying_ = false;
};

} // namespace simwright
