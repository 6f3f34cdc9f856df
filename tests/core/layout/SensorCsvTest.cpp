#include "core/layout/SensorCsv.h"

#include "tests/support/Files.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

namespace {

/// "line:id/type/mount x,y[,z] [roll,pitch,yaw]" for each sensor.
QString placementsIn(const QByteArray& content)
{
    const Scratch scratch;
    QStringList texts;
    for (const SensorPlacement& each : readSensorPlacements(scratch.write("sensors.csv", content))) {
        QString text = QString::number(each.line) + ':' + each.id + '/' + each.type + '/' + each.mount +
                       QString::asprintf(" %g,%g", each.position.x, each.position.y);
        if (each.hasHeight)
            text += QString::asprintf(",%g", each.position.z);
        if (const std::optional<Vec3>& angles = each.rotationDeg)
            text += QString::asprintf(" %g,%g,%g", angles->x, angles->y, angles->z);
        texts.append(text);
    }
    return texts.join(" | ");
}

void addCase(const char* name, const QByteArray& content, const QString& expected)
{
    QTest::newRow(name) << content << expected;
}

void addColumns()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("expected");
}

} // namespace

class SensorCsvTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        addColumns();
        addCase("every field", "id,type,mount,x,y,z,roll,pitch,yaw\na,b,c,1,2,3,4,5,6\n",
                "2:a/b/c 1,2,3 4,5,6");
        addCase("other names", "Heading,Pos Y,Pos X,Height,Name,Note\n90,2,1,3,\"a, b\",hi\n",
                "2:a, b// 1,2,3 0,0,90");
        addCase("empty cells", "id,x,y,z,yaw\n,1,2,,\nb,3,4\n", "2:// 1,2 | 3:b// 3,4");
        addCase("spreadsheet", "\xEF\xBB\xBFSite plan;;\r\n\r\nsensor;x;y\r\na;1,5;-2,250\r\n;;\r\n",
                "4:a// 1.5,-2.25");
        addCase("units", "x (mm),y_cm,z [ft],yaw (rad)\n1500,20,10,3.14159265\n",
                "2:// 1.5,0.2,3.048 0,0,180");
        addCase("row of units", "id\tx\ty\n\tmm\tmm\na\t1500\t2 m\n", "3:a// 1.5,2");
        addCase("thousands and totals", "id;x;y\na;1.234,5;1 000,25\nTotal;1;1\n", "2:a// 1234.5,1000.25");
        addCase("comments", "# x y\n1 2\n# 3 4\n", "2:// 1,2");
        addCase("x, y", "1,2\n3,4\n", "1:// 1,2 | 2:// 3,4");
        addCase("x, y, z", "1,5;2;3\n", "1:// 1.5,2,3");
        addCase("id, x, y", "Hall 2\na 1 2\n", "2:a// 1,2");
        addCase("numbered", "7,1,2,3\n", "1:7// 1,2,3");
    }

    void reads()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        QCOMPARE(placementsIn(content), expected);
    }

    void refuses_data()
    {
        addColumns();
        addCase("empty", "", "no header that names x and y");
        addCase("no rows", "x,y\n", "no sensors");
        addCase("text", "x,y\n1,2\n1,nan\n", "line 3: y is 'nan', which is not a number");
        addCase("missing", "id,x,y\na,1\n", "line 2: y is missing");
        addCase("bare decimal commas", "x,y\n1,5,2,5\n", "line 2: the row has 4 fields");
        addCase("thousands", "x;y\n1,234;2\n", "line 2: x is '1,234', whose mark");
        addCase("unknown unit", "x (px),y (px)\n1,2\n", "line 1: x is in 'px'");
        addCase("one unit missing", "x (mm),y (mm),z\n1,2,3\n", "line 1: z gives no unit");
        addCase("two of a name", "x1,y1,x2,y2\n1,2,3,4\n", "line 1: the header names x more than once");
        addCase("other header", "lat,lon\n52.1,4.3\n", "line 1: this is neither");
        addCase("same id", "id,x,y\na,1,2\na,3,4\n", "line 3: the id 'a' is already on line 2");
    }

    void refuses()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(inputErrorOf([&] { placementsIn(content); }), expected);
    }
};

SIMWRIGHT_SUITE(SensorCsvTest)
#include "SensorCsvTest.moc"
