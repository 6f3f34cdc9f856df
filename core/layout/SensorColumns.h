#pragma once

#include <QStringList>

#include <array>
#include <map>
#include <optional>

namespace simwright {

/// Which column of a table of sensor positions holds what, and in which unit.
class SensorColumns {
public:
    enum class Field { Id, Type, Mount, X, Y, Z, Roll, Pitch, Yaw };
    static constexpr std::array measuredFields{Field::X,    Field::Y,     Field::Z,
                                               Field::Roll, Field::Pitch, Field::Yaw};

    /// Empty unless the cells name at least x and y.
    static std::optional<SensorColumns> fromHeader(const QStringList& cells);
    /// [id,] x, y, z.
    static SensorColumns inOrder(bool withId);

    /// Takes the units from the row below the header. False if it is no row of units.
    bool takeUnits(const QStringList& cells);
    /// What is wrong with the header, or an empty string.
    QString fault() const;

    qsizetype width() const { return width_; }
    /// Empty if the table or the row lacks the field.
    QString cell(const QStringList& row, Field field) const;
    QString unit(Field field) const;

    static QString nameOf(Field field);
    /// "m" or "deg".
    static QString standardUnit(Field field);

private:
    struct Column {
        qsizetype index = 0;
        QString unit;
        bool isRepeated = false;
    };

    std::map<Field, Column> columns_;
    qsizetype width_ = 0;
};

} // namespace simwright
