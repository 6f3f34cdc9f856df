#include "Site.h"

#include "core/scenario/Validation.h"
#include "tests/support/host/Host.h"
#include "warehouse/layout/Painting.h"

namespace simwright::testing {

Site::Site(const QJsonObject& floor, const QJsonArray& objects)
    : json{{"format", 1},
           {"duration_s", 1},
           {"world", QJsonObject{{"type", "warehouse"}, {"floor", floor}, {"objects", objects}}},
           {"strategies", QJsonArray{QJsonObject{{"id", "planner"}, {"type", "astar_planner"}}}}}
{
}

Site Site::painted(const QStringList& rows, const QJsonArray& objects)
{
    return Site({{"rows", QJsonArray::fromStringList(rows)}}, objects);
}

Settings Site::world() const
{
    return validate({json, "site.sim.json", "/"}, builtinRegistry()).orThrow().group("world");
}

warehouse::Layout Site::layout() const
{
    Resources resources(builtinRegistry());
    HostServices services(resources);
    return warehouse::readLayout(world(), services);
}

QStringList Site::rows() const
{
    return QJsonValue(warehouse::rowsOf(layout())).toVariant().toStringList();
}

QString Site::error() const
{
    return inputErrorOf([this] { layout(); });
}

QJsonObject robotAt(const QString& id, int row, int column)
{
    return {{"id", id}, {"type", "robot"}, {"cell", QJsonArray{row, column}}};
}

QJsonObject blockAt(const QString& id, const QString& type, int row, int column, int rows, int columns)
{
    return {{"id", id},
            {"type", type},
            {"cell", QJsonArray{row, column}},
            {"size_cells", QJsonArray{rows, columns}}};
}

QJsonObject fleetOf(int count, const QString& placement)
{
    return {{"id", "fleet"}, {"type", "fleet"}, {"count", count}, {"placement", placement}};
}

int wholeBetween(Random& random, int low, int high)
{
    return low + static_cast<int>(random.below(high - low + 1));
}

QStringList randomRows(Random& random, const QString& letters, int longestSide)
{
    QStringList rows(wholeBetween(random, 1, longestSide),
                     QString(wholeBetween(random, 1, longestSide), '.'));
    for (QString& row : rows) {
        for (QChar& letter : row)
            letter = letters[wholeBetween(random, 0, static_cast<int>(letters.size()) - 1)];
    }
    return rows;
}

} // namespace simwright::testing
