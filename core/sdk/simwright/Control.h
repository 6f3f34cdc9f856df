#pragma once

#include <simwright/Shape.h>

#include <QJsonObject>

namespace simwright {

enum class ControlId : std::uint32_t {};

struct ControlState {
    QString label;
    /// The value of Control::key that asks for this state. Undefined for a state that only the world sets.
    QJsonValue value = QJsonValue::Undefined;
    /// In the control's frame.
    Shapes look;
};

/// A lamp, a switch or a dial of a world. The host records its changes, draws it, and lets users work it
/// during a run: a click on its look asks for the next state that has a value.
struct Control {
    QString name;
    /// Its heading in the list of live controls. Empty: it is only in the views.
    QString group;
    /// The command that sets it, without `key`: {"type": "set_valve", "valve": "inlet"}.
    QJsonObject command;
    QString key;
    /// Share one list between the controls that look alike. Null makes a dial, which has the range and the
    /// unit of `key`.
    std::shared_ptr<const std::vector<ControlState>> states;
    /// Where it starts: the index of a state, or a dial's number.
    double value = 0;

    Pose pose;
    /// As in Shape. They replace those of the looks.
    QString item;
    LevelId level = LevelId::ByHeight;
};

} // namespace simwright
