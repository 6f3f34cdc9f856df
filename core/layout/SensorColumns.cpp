#include "core/layout/SensorColumns.h"

#include <simwright/ColumnTitle.h>
#include <simwright/Units.h>

#include <QRegularExpression>

namespace simwright {
namespace {

using Field = SensorColumns::Field;

/// In lower case with no spaces. Where a header has several for one field, the earliest here wins.
const std::map<Field, QStringList> spellings{
    {Field::Id, {"id", "sensorid", "name", "sensorname", "sensor", "label", "tag"}},
    {Field::Type, {"type", "sensortype", "kind"}},
    {Field::Mount, {"mount", "mountedon", "parent"}},
    {Field::X, {"x", "east", "easting"}},
    {Field::Y, {"y", "north", "northing"}},
    {Field::Z, {"z", "height", "h", "up"}},
    {Field::Roll, {"roll", "rx"}},
    {Field::Pitch, {"pitch", "ry"}},
    {Field::Yaw, {"yaw", "heading", "rz", "theta", "angle"}},
};

/// "Position X" and "pos_x" both give "x".
QString keyOf(const ColumnTitle& title)
{
    static const QRegularExpression filler(
        "^(position|pos|coordinate|coord)|(position|pos|coordinate|coord)$");
    return title.words().join(QString()).remove(filler);
}

} // namespace

std::optional<SensorColumns> SensorColumns::fromHeader(const QStringList& cells)
{
    std::vector<ColumnTitle> titles;
    QStringList keys;
    for (const QString& cell : cells)
        keys.append(keyOf(titles.emplace_back(ColumnTitle::parse(cell))));

    SensorColumns header;
    header.width_ = cells.size();
    for (const auto& [field, names] : spellings) {
        for (const QString& name : names) {
            if (const qsizetype index = keys.indexOf(name); index >= 0)
                header.columns_.try_emplace(field, Column{index, titles[index].unit, keys.count(name) > 1});
        }
    }
    if (!header.columns_.contains(Field::X) || !header.columns_.contains(Field::Y))
        return std::nullopt;
    return header;
}

SensorColumns SensorColumns::inOrder(bool withId)
{
    SensorColumns table;
    if (withId)
        table.columns_[Field::Id] = {table.width_++};
    for (const Field field : {Field::X, Field::Y, Field::Z})
        table.columns_[field] = {table.width_++};
    return table;
}

bool SensorColumns::takeUnits(const QStringList& cells)
{
    static const QRegularExpression brackets(R"([()\[\]])");
    if (!findUnit(cell(cells, Field::X).remove(brackets)))
        return false;
    for (auto& [field, column] : columns_) {
        if (const QString unit = cell(cells, field).remove(brackets); column.unit.isEmpty() && unit != "-")
            column.unit = unit;
    }
    return true;
}

QString SensorColumns::fault() const
{
    const auto isInOtherUnit = [&](Field field) {
        return conversion(unit(field), "m").value_or(Conversion{}).factor != 1;
    };
    const bool hasOtherUnits = std::ranges::any_of(std::array{Field::X, Field::Y, Field::Z}, isInOtherUnit);
    for (const auto& [field, column] : columns_) {
        if (column.isRepeated)
            return "the header names " + nameOf(field) + " more than once";
        if (field < Field::X)
            continue;
        if (!conversion(unit(field), standardUnit(field)))
            return nameOf(field) + " is in '" + column.unit + "', which cannot be converted to " +
                   standardUnit(field);
        if (field <= Field::Z && column.unit.isEmpty() && hasOtherUnits)
            return nameOf(field) +
                   " gives no unit, and the other lengths are not in metres. Add one, as in 'z (mm)'";
    }
    return {};
}

QString SensorColumns::cell(const QStringList& row, Field field) const
{
    const auto found = columns_.find(field);
    return found == columns_.end() ? QString() : row.value(found->second.index);
}

QString SensorColumns::unit(Field field) const
{
    const auto found = columns_.find(field);
    return found == columns_.end() || found->second.unit.isEmpty() ? standardUnit(field) : found->second.unit;
}

QString SensorColumns::nameOf(Field field)
{
    return spellings.at(field).first();
}

QString SensorColumns::standardUnit(Field field)
{
    return field <= Field::Z ? "m" : "deg";
}

} // namespace simwright
