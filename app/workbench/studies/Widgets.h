#pragma once

#include <QComboBox>
#include <QLabel>

// Small parts that the study's panels share.
namespace simwright {

template <class Object>
Object* named(Object* object, const QString& name)
{
    object->setObjectName(name);
    return object;
}

/// Plain text that wraps, and never widens its window.
class Note final : public QLabel {
public:
    Note();

    /// Shows it in the theme's colour for errors.
    void setAlarming(bool isAlarming);

private:
    void paintEvent(QPaintEvent* event) override;

    bool isAlarming_ = false;
};

/// A list that does not grow with its texts, nor change when the wheel scrolls past it.
QComboBox* listBox();
/// The same, to be typed in. Any part of an entry finds it.
QComboBox* searchBox();

} // namespace simwright
