#pragma once

#include <simwright/Settings.h>
#include <simwright/armlab/Figure.h>

// Denavit-Hartenberg tables.
namespace simwright::armlab {

enum class DhConvention {
    /// A row is Rz(theta) Tz(d) Tx(a) Rx(alpha).
    Standard,
    /// Craig's: a row is Rx(alpha) Tx(a) Rz(theta) Tz(d).
    Modified,
};

/// In metres and radians. The joint's value adds to `theta` for a hinge, and to `d` for a slide.
struct DhRow {
    /// May be empty.
    QString name;
    JointType type = JointType::Hinge;
    double a = 0;
    double alpha = 0;
    double d = 0;
    double theta = 0;
    double lower = -unlimited;
    double upper = unlimited;
    double rest = 0;
};

/// Its links are "base", "link1" and so on, and "tip", which is the table's last frame.
Figure dhFigure(const std::vector<DhRow>& rows, DhConvention convention);

/// The columns of the table in the inspector.
Schema dhColumns();
/// Throws InputError.
std::vector<DhRow> readDhRows(const std::vector<Settings>& rows);
QJsonObject toSettings(const DhRow& row);

} // namespace simwright::armlab
