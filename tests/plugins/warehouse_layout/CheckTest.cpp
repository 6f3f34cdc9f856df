#include "Site.h"
#include "tests/support/host/Host.h"
#include "warehouse/layout/Block.h"
#include "warehouse/layout/LayoutCheck.h"

#include <map>
#include <set>

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;

namespace {

using Cells = std::set<CellId>;
using Link = std::pair<CellId, CellId>;
using Links = std::set<Link>;

Links movesOf(const Grid& grid)
{
    Links moves;
    for (const CellId cell : cellsWhere(grid, [&](CellId each) { return grid.isFree(each); })) {
        for (const Heading move : headings) {
            if (grid.after(cell, move) != CellId::None)
                moves.emplace(cell, grid.after(cell, move));
        }
    }
    return moves;
}

Cells flood(const Links& links, CellId start)
{
    Cells found{start};
    for (std::size_t before = 0; std::exchange(before, found.size()) != found.size();) {
        for (const auto& [from, to] : links) {
            if (found.contains(from))
                found.insert(to);
        }
    }
    return found;
}

/// A connected piece has a loop if it has as many links as cells. Each link is there both ways.
bool hasLoop(const Links& links, const Cells& piece)
{
    return std::ranges::count_if(links, [&](const Link& link) { return piece.contains(link.first); }) >=
           2 * std::ssize(piece);
}

/// The letters of the floor, with an X on each of `cells`.
QStringList marked(const Site& site, std::vector<CellId> LayoutCheck::*cells)
{
    const Layout layout = site.layout();
    const LayoutCheck check(layout);
    QStringList rows = site.rows();
    for (const CellId cell : check.*cells)
        rows[layout.grid.rowOf(cell)][layout.grid.columnOf(cell)] = 'X';
    return rows;
}

} // namespace

class CheckTest : public QObject {
    Q_OBJECT

private slots:
    void findingsMatchBruteForce()
    {
        Random random(1, "check");
        std::array<std::size_t, 3> totals{};
        for (int round = 0; round < 300; ++round) {
            QStringList rows = randomRows(random, round % 2 == 0 ? ".....##" : "..............####><^v", 8);
            rows[0][0] = '.';
            const Layout layout = Site::painted(rows, {robotAt("r", 0, 0)}).layout();
            const Grid& grid = layout.grid;
            const Links moves = movesOf(grid);
            const LayoutCheck check(layout);

            // The robot works in the largest piece that it can get to, in which every cell leads to every
            // other.
            std::map<CellId, Cells> ahead;
            for (const CellId cell : flood(moves, CellId{0}))
                ahead[cell] = flood(moves, cell);
            const std::vector<CellId> reached = cellsWhere(grid, [&](CellId cell) {
                return grid.isFree(cell) && std::ranges::count(check.unreachable, cell) == 0;
            });
            const Cells workplace(reached.begin(), reached.end());
            bool isAPiece = false;
            for (const auto& [cell, onward] : ahead) {
                Cells piece = onward;
                std::erase_if(piece, [&, from = cell](CellId other) { return !ahead[other].contains(from); });
                QVERIFY(piece.size() <= workplace.size());
                isAPiece = isAPiece || piece == workplace;
            }
            QVERIFY(isAPiece);

            // Cut each link in turn. A side without a loop is a dead end; with loops on both, it is a bridge.
            Links links;
            for (const auto& [from, to] : moves) {
                if (workplace.contains(from) && workplace.contains(to))
                    links.insert({{from, to}, {to, from}});
            }
            Cells deadEnds = hasLoop(links, workplace) ? Cells() : workplace;
            Cells bridges;
            for (const auto& [from, to] : links) {
                Links cut = links;
                cut.erase({from, to});
                cut.erase({to, from});
                const Cells beyond = flood(cut, to);
                if (beyond.contains(from))
                    continue;
                if (!hasLoop(cut, beyond))
                    deadEnds.insert(beyond.begin(), beyond.end());
                else if (hasLoop(cut, flood(cut, from)))
                    bridges.insert({from, to});
            }
            QCOMPARE(check.deadEnds, std::vector(deadEnds.begin(), deadEnds.end()));
            QCOMPARE(check.bridges, std::vector(bridges.begin(), bridges.end()));
            totals = {totals[0] + check.unreachable.size(), totals[1] + deadEnds.size(),
                      totals[2] + bridges.size()};
        }
        QVERIFY(std::ranges::min(totals) > 50);
    }

    void aBayIsNoDeadEnd()
    {
        const Site site = Site::painted({".....", ".....", "P#.#."}, {blockAt("c", "charger", 2, 2)});
        QCOMPARE(marked(site, &LayoutCheck::deadEnds).last(), "P#.#X");
    }

    void parkingBlocksOnlyWhatIsNeeded()
    {
        const QStringList rows{"....#..", "....P..", "....#..", "P...###", "PP..P.."};
        QCOMPARE(marked(Site::painted(rows), &LayoutCheck::blockingParking),
                 (QStringList{"....#..", "....P..", "....#..", "X...###", "PX..P.."}));
        QCOMPARE(
            marked(Site::painted(rows, {blockAt("s", "shelf", 0, 6)}), &LayoutCheck::blockingParking).at(1),
            "....X..");
        const QJsonArray aisle{blockAt("s", "shelf", 2, 3), robotAt("a", 2, 1), robotAt("b", 0, 3)};
        QCOMPARE(marked(Site::painted({"....", ".###", "...."}, aisle), &LayoutCheck::blockingParking),
                 (QStringList{"....", ".###", ".X.="}));
    }

    void aRunWarnsOfWhatStopsWorkAndCountsTheRest()
    {
        const Site site =
            Site::painted({"...#..", "...#..", "#v####"}, {robotAt("r", 0, 0), blockAt("far", "shelf", 0, 5),
                                                           blockAt("pit", "drop_area", 2, 1)});
        const FinishedRun run = runScenario(site.json);
        QCOMPARE(run.warnings.size(), 2U);
        VERIFY_CONTAINS(run.warnings[0].text(), "leave pit, at row 2, column 1");
        VERIFY_CONTAINS(run.warnings[1].text(),
                        "world.objects.far: no robot can both reach and leave far, at row 0, column 5");
        QCOMPARE(run.summary.metrics.at("layout.unreachable_cells"), 4.0);
    }
};

SIMWRIGHT_SUITE(CheckTest)
#include "CheckTest.moc"
