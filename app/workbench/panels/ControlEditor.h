#pragma once

#include <simwright/Control.h>
#include <simwright/Property.h>

#include <QWidget>

namespace simwright {

/// The input for one control: two buttons, a list, or a slider with its number.
class ControlEditor : public QWidget {
    Q_OBJECT

public:
    /// `key` declares the argument of the control's command. It may be null.
    ControlEditor(const Control& control, const Property* key);

    /// Shows the real value, unless the user is dragging the slider.
    void display(double value) const { display_(value); }

signals:
    void requested(const QJsonValue& value);

protected:
    bool eventFilter(QObject* input, QEvent* event) override;

private:
    void addInput(QWidget* input);
    void makeToggle(const std::vector<ControlState>& states);
    void makeChoice(const std::vector<ControlState>& states);
    void makeDial(const Property& key);

    std::function<void(double)> display_;
};

} // namespace simwright
