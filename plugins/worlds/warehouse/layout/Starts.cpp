#include "Starts.h"

#include "Block.h"
#include "Scatter.h"
#include "Zones.h"

#include <QSet>

#include <algorithm>
#include <map>

namespace simwright::warehouse {
namespace {

/// Hands out start cells in the floor's largest zone.
class Vacancies {
public:
    Vacancies(const Layout& layout, const std::map<CellId, QString>& taken)
        : layout_(layout), unparked_(layout.grid), needs_(layout.grid.size(), Need::None)
    {
        const Grid& grid = layout.grid;
        const Zones zones(grid);
        const std::vector<CellId> open = cellsWhere(
            grid, [&](CellId cell) { return grid.isFree(cell) && zones.at(cell) == zones.largest(); });
        for (const CellId cell : open) {
            if (layout.tileAt(cell) == Tile::Parking)
                parking_.push_back(cell);
            else if (grid.laneAt(cell) || layout.tileAt(cell) == Tile::Station)
                needs_[cell] = Need::Some;
        }
        anywhere_ = scattered(open);
        for (const Shelf& shelf : layout.shelves) {
            for (const CellId cell : shelf.access)
                needs_[cell] = std::max(needs_[cell], Need::Some);
            if (const auto kept =
                    std::ranges::find_if(shelf.access, [&](CellId cell) { return !taken.contains(cell); });
                kept != shelf.access.end())
                needs_[*kept] = Need::Vital;
        }
        for (const Area* area : layout.areas()) {
            for (const CellId cell : area->cells) {
                needs_[cell] = Need::Vital;
                markBeside(cell, Need::Some);
            }
        }
        for (const auto& [cell, name] : taken)
            take(cell);
    }

    /// CellId::None if the floor is full.
    CellId next(bool prefersParking)
    {
        while (prefersParking && nextParking_ < parking_.size()) {
            if (const CellId cell = parking_[nextParking_++]; unparked_.isFree(cell))
                return take(cell);
        }
        // Each round goes over all cells, and is less choosy than the last.
        while (tried_ < rounds * anywhere_.size()) {
            const std::size_t round = tried_ / anywhere_.size();
            if (const CellId cell = anywhere_[tried_++ % anywhere_.size()]; suits(cell, round))
                return take(cell);
        }
        return CellId::None;
    }

private:
    /// How much others need a cell to stay clear.
    enum class Need : std::uint8_t { None, Some, Vital };
    static constexpr std::size_t rounds = 4;

    bool suits(CellId cell, std::size_t round) const
    {
        if (!unparked_.isFree(cell))
            return false;
        if (round < 2)
            return needs_[cell] <= (round == 0 ? Need::None : Need::Some) && canBeBypassed(unparked_, cell);
        return round == 3 || needs_[cell] != Need::Vital;
    }

    void markBeside(CellId cell, Need need)
    {
        for (const Heading side : headings) {
            if (const CellId next = layout_.grid.beside(cell, side); next != CellId::None)
                needs_[next] = std::max(needs_[next], need);
        }
    }

    CellId take(CellId cell)
    {
        unparked_.setBlocked(cell, true);
        markBeside(cell, Need::Some);
        CellId exit = unparked_.after(cell, wayOut(layout_, cell));
        for (const Heading side : headings)
            exit = exit == CellId::None ? unparked_.after(cell, side) : exit;
        if (exit != CellId::None)
            needs_[exit] = Need::Vital;
        return cell;
    }

    const Layout& layout_;
    /// The floor with the starts so far blocked.
    Grid unparked_;
    List<CellId, Need> needs_;
    std::vector<CellId> parking_;
    std::vector<CellId> anywhere_;
    std::size_t nextParking_ = 0;
    std::size_t tried_ = 0;
};

CellId startOf(const Settings& robot, const Layout& layout)
{
    const Block block = Block::of(robot);
    const CellId cell = layout.grid.cellAt(block.row, block.column);
    if (layout.grid.isFree(cell))
        return cell;
    QString where = QStringLiteral("outside the floor, which has %1 rows and %2 columns")
                        .arg(layout.grid.rows())
                        .arg(layout.grid.columns());
    if (cell != CellId::None)
        where = layout.tileAt(cell) == Tile::Shelving ? "inside a shelf" : "inside a wall";
    throw InputError(robot.problem(
        "cell",
        QStringLiteral("the start at row %1, column %2 is %3").arg(block.row).arg(block.column).arg(where)));
}

/// The cells of the robots that are placed by hand, with their names.
std::map<CellId, QString> fixedStarts(const Layout& layout, const std::vector<Settings>& objects)
{
    std::map<CellId, QString> starts;
    for (const Settings& object : objects) {
        if (object.text("type") != "robot")
            continue;
        if (const auto [first, isNew] = starts.try_emplace(startOf(object, layout), object.text("id"));
            !isNew)
            throw InputError(
                object.problem("cell", QStringLiteral("%1 is also the start of %2")
                                           .arg(layout.grid.nameOf(first->first), first->second)));
    }
    return starts;
}

} // namespace

void addRobots(Layout& layout, const std::vector<Settings>& objects)
{
    const std::map<CellId, QString> fixed = fixedStarts(layout, objects);
    QSet<QString> ids;
    for (const Settings& object : objects)
        ids.insert(object.text("id"));
    int number = 0;
    const auto freshName = [&] {
        QString name;
        do
            name = "robot" + QString::number(++number);
        while (ids.contains(name));
        return name;
    };

    std::optional<Vacancies> vacancies;
    for (const Settings& object : objects) {
        if (object.text("type") == "robot") {
            const CellId cell = startOf(object, layout);
            const auto heading = static_cast<Heading>(headingNames.indexOf(object.text("heading")));
            layout.robots.add({object.text("id"), object.path(), cell, heading, cell});
        } else if (object.text("type") == "fleet") {
            if (!vacancies)
                vacancies.emplace(layout, fixed);
            const bool parks = object.text("placement") == "parking";
            for (qint64 placed = 0, count = object.integer("count"); placed < count; ++placed) {
                const CellId cell = vacancies->next(parks);
                if (cell == CellId::None)
                    throw InputError(object.problem(
                        "count",
                        QStringLiteral("the floor has room for only %1 of these robots").arg(placed)));
                const QString name = freshName();
                layout.robots.add({name, partOf(object.path(), name), cell, wayOut(layout, cell), cell});
            }
        }
    }
}

Heading wayOut(const Layout& layout, CellId cell)
{
    constexpr std::array order{Heading::North, Heading::South, Heading::East, Heading::West};
    return std::ranges::min(order, {}, [&](Heading heading) {
        const CellId next = layout.grid.after(cell, heading);
        return next == CellId::None ? 2 : (layout.tileAt(next) == Tile::Parking ? 1 : 0);
    });
}

} // namespace simwright::warehouse
