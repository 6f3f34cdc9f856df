#include "Site.h"
#include "warehouse/layout/LayoutCheck.h"

#include <formats/MovingAiMap.h>

#include <QRegularExpression>
#include <QStringEncoder>

using namespace simwright;
using namespace simwright::testing;
using namespace simwright::warehouse;

namespace {

const QByteArray smallMap = "type octile\nheight 3\nwidth 4\nmap\n.@OT\nGW.E\n.S@.\n";

Site siteOn(const QString& file, QJsonObject floor = {}, const QJsonArray& objects = {})
{
    floor["source"] = "file";
    floor["file"] = file;
    return Site(floor, objects);
}

/// Pixels of 0.25 m: '#' is blocked, '?' unknown and '.' free.
QString writeRosMap(const Scratch& folder, const QStringList& rows)
{
    QByteArray image = QStringLiteral("P2\n%1 %2\n255\n").arg(rows[0].size()).arg(rows.size()).toUtf8();
    for (const QChar pixel : rows.join(QString()))
        image += pixel == '.' ? "254 " : (pixel == '?' ? "205 " : "0 ");
    folder.write("hall.pgm", image + '\n');
    return folder.write("hall.yaml", "image: hall.pgm\nresolution: 0.25\norigin: [-3, 7, 0.5]\nnegate: 0\n"
                                     "occupied_thresh: 0.65\nfree_thresh: 0.196\n");
}

} // namespace

class MapTest : public QObject {
    Q_OBJECT

private slots:
    void lettersBlockByTheChosenRules()
    {
        const Scratch folder;
        const QString file = folder.write("a.map", smallMap);
        QCOMPARE(siteOn(file).rows(), (QStringList{".###", ".=.E", ".S=."}));
        QCOMPARE(siteOn(file, {{"blocked_letters", "@T"}}).rows(), (QStringList{".#.#", "...E", ".S=."}));
        QCOMPARE(siteOn(file, {{"paint", QJsonArray{"P."}}}).rows().first(), "P.##");
    }

    void aMapAsPeopleSaveItReadsTheSame()
    {
        const Scratch folder;
        const std::string letters = formats::readMovingAiMap(folder.write("a.map", smallMap)).letters;
        QCOMPARE(letters, ".@OTGW.E.S@.");
        QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& text :
             {"\xef\xbb\xbf" + QByteArray(smallMap).replace("\n", " \t\r\n"),
              QByteArray(utf16(QString(smallMap))), smallMap.trimmed(), "\n" + smallMap + "\n\n",
              "3,4\n" + smallMap.right(15), "Width 4\nHeight\t3\nMAP\n" + smallMap.right(15)}) {
            QVERIFY(formats::startsLikeMovingAiMap(text));
            QCOMPARE(formats::readMovingAiMap(folder.write("b.map", text)).letters, letters);
        }
    }

    void aMalformedMapIsToldItsLine()
    {
        const Scratch folder;
        const auto errorWith = [&](const char* before, const char* after) {
            return siteOn(folder.write("bad.map", QByteArray(smallMap).replace(before, after))).error();
        };
        VERIFY_CONTAINS(errorWith("GW.E", "GW."),
                        "bad.map: line 6: row 1 has 3 cells, but the map's width is 4");
        VERIFY_CONTAINS(errorWith("GW.E", "GWx."), "line 6: row 1, column 2 is 'x'");
        VERIFY_CONTAINS(errorWith("height 3", "height 4"), "the map ends after 3 of its 4 rows");
        VERIFY_CONTAINS(errorWith("height 3", "height 2"),
                        "line 7: the map has more rows than its height of 2");
        VERIFY_CONTAINS(errorWith("width 4", "width -4"), "line 3: the width must be a whole number");
        VERIFY_CONTAINS(errorWith("width 4\n", ""), "line 3: the header gives no width");
        VERIFY_CONTAINS(errorWith("map\n", ""), "line 4: expected 'type', 'height', 'width' or 'map'");
        VERIFY_CONTAINS(siteOn(folder.write("empty.map", "")).error(), "empty.map: the file is empty");
    }

    void aDamagedMapIsReadWholeOrRefused()
    {
        const Scratch folder;
        Random random(1, "damage");
        int refused = 0;
        for (int round = 0; round < 500; ++round) {
            QByteArray text = smallMap;
            text.replace(
                wholeBetween(random, 0, static_cast<int>(text.size()) - 1), wholeBetween(random, 0, 3),
                QByteArray(wholeBetween(random, 0, 2), static_cast<char>(wholeBetween(random, 0, 255))));
            formats::MovingAiMap map;
            const QString error =
                inputErrorOf([&] { map = formats::readMovingAiMap(folder.write("d.map", text)); });
            QCOMPARE(std::ssize(map.letters), map.rows * map.columns);
            QVERIFY(error.isEmpty() ? map.rows > 0 : error.contains("d.map: "));
            refused += error.isEmpty() ? 0 : 1;
        }
        QVERIFY(refused > 100);
    }

    void aRosMapIsCroppedAndNoCellHidesAnObstacle()
    {
        const Scratch folder;
        const QString file = writeRosMap(folder, {"??????????", "?######???", "?#......??", "?#...#..??",
                                                  "?#..?.?.??", "?#....????", "??????????"});
        QCOMPARE(siteOn(file, {{"cell_size_m", 0.5}}).rows(),
                 (QStringList{"#####", "#.#.#", "#..##", "#####"}));
        QCOMPARE(siteOn(file, {{"cell_size_m", 0.25}}).rows().mid(1, 2),
                 (QStringList{"#......#", "#...#..#"}));
        QCOMPARE(siteOn(file, {{"cell_size_m", 0.125}}).rows().at(3), "#......##....#");
        VERIFY_CONTAINS(siteOn(writeRosMap(folder, {"#?"})).error(), "hall.yaml: no cell of the map is free");
    }

    void furnishingPutsAllWithinReach()
    {
        const Scratch folder;
        Random random(1, "furnishing");
        for (int round = 0; round < 100; ++round) {
            QStringList rows = randomRows(random, round % 10 == 0 ? "." : "..@", 12);
            rows.replaceInStrings(QRegularExpression("^"), "...");
            rows << QStringList(3, QString(rows[0].size(), '.'));
            const QString header = QStringLiteral("%1,%2\n").arg(rows.size()).arg(rows[0].size());
            const Layout layout =
                siteOn(folder.write("r.map", (header + rows.join('\n')).toUtf8()),
                       {{"furnished", true}, {"products", 5}, {"delivery_areas", 1}}, {fleetOf(2)})
                    .layout();
            QCOMPARE(layout.deliveries.size(), 1U);
            QStringList products;
            for (const Shelf& shelf : layout.shelves)
                products += shelf.products;
            QCOMPARE(products.size(), 5);
            const LayoutCheck check(layout);
            QVERIFY(check.unreachableShelves.empty() && check.unreachableAreas.empty());
        }
    }

    void aRosMapRunsAsAWarehouse()
    {
        const Scratch folder;
        QStringList rows(32, '#' + QString(38, '.') + '#');
        rows[12] = rows[13] = '#' + QString(20, '#') + QString(18, '.') + '#';
        const QString file = writeRosMap(folder, rows);
        const ProgramResult result =
            runCli({"run", file, "--json", "--option", "world=warehouse", "--option", "robots=3"});
        QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        const QJsonValue metrics = result.json().value("metrics");
        QVERIFY(metrics["tasks_finished"].toDouble() > 3 && metrics["robots.robot3.time_s"].isDouble());
        QCOMPARE(metrics["collisions"].toDouble(-1), 0.0);
    }

    void thePublicWarehouseHasItsPublishedFreeCells()
    {
        REQUIRE_DATA(file, "warehouse/lorr2024/warehouse/maps/warehouse_large.map");
        const Layout layout = siteOn(file).layout();
        QCOMPARE(std::pair(layout.grid.rows(), layout.grid.columns()), std::pair(140, 500));
        QCOMPARE(std::ranges::count_if(layout.tiles, std::not_fn(blocks)), 38'586);
    }
};

SIMWRIGHT_SUITE(MapTest)
#include "MapTest.moc"
