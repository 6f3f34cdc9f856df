#include "Lab.h"
#include "tests/support/Suite.h"

#include <armlab/figure/DhFile.h>
#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

namespace {

using Matrix = std::array<std::array<double, 4>, 4>;

Matrix product(const Matrix& left, const Matrix& right)
{
    Matrix result{};
    for (std::size_t i = 0; i < 64; ++i)
        result[i / 16][i / 4 % 4] += left[i / 16][i % 4] * right[i % 4][i / 4 % 4];
    return result;
}

/// One row, as the textbooks print it.
Matrix textbook(bool isModified, double a, double alpha, double d, double theta)
{
    const double c = std::cos(theta), s = std::sin(theta), ca = std::cos(alpha), sa = std::sin(alpha);
    if (isModified)
        return {{{c, -s, 0, a}, {s * ca, c * ca, -sa, -d * sa}, {s * sa, c * sa, ca, d * ca}, {0, 0, 0, 1}}};
    return {{{c, -s * ca, s * sa, a * c}, {s, c * ca, -c * sa, a * s}, {0, sa, ca, d}, {0, 0, 0, 1}}};
}

ReadFigure fromFile(const QString& file, const char* convention = "standard")
{
    return readFigure(
        {{"figure", QJsonObject{{"source", "dh"}, {"convention", convention}, {"dh_file", file}}}});
}

} // namespace

class DhTest : public QObject {
    Q_OBJECT

    Scratch folder_;

private slots:
    void theScaraMatchesItsClosedForm()
    {
        const ReadFigure scara = fromFile(sourcePath("scenarios/armlab/figures/scara.dh.csv"));
        const Pose tip =
            scara.poseOf("tip", {{"shoulder", 0.4}, {"elbow", -1.1}, {"quill", 0.15}, {"wrist", 0.3}});
        const Vec3 expected{0.325 * std::cos(0.4) + 0.275 * std::cos(-0.7),
                            0.325 * std::sin(0.4) + 0.275 * std::sin(-0.7), 0.45 - 0.12 - 0.15};
        COMPARE_NEAR((tip.position - expected).length(), 0, 1e-14);
        COMPARE_NEAR(std::atan2(tip.forward().y, tip.forward().x), 0.4 - 1.1 - 0.3, 1e-14);
        COMPARE_NEAR(scara.link("link2").joint.upper, radians(145), 1e-15);
        QCOMPARE(scara.link("link3").joint.upper, 0.2);
    }

    void randomTablesMatchTheTextbookMatrices()
    {
        Random random(1, "tables");
        for (int trial = 0; trial < 100; ++trial) {
            const bool isModified = trial % 2 == 1;
            const char* convention = isModified ? "modified" : "standard";
            QString csv = "type;a (mm);alpha (rad);d (m);theta (deg)\n";
            QHash<QString, double> amounts;
            Matrix expected = textbook(false, 0, 0, 0, 0);
            for (std::uint64_t row = 1, count = 1 + random.below(8); row <= count; ++row) {
                const bool slides = random.chance(0.3);
                const double a = random.uniform(), alpha = random.uniform(-pi, pi), d = random.uniform(-1, 1);
                const double theta = random.uniform(-pi, pi), amount = random.uniform(-2, 2);
                csv += QString::asprintf("%s;%.17g;%.17g;%.17g;%.17g\n", slides ? "P" : "R", a * 1000, alpha,
                                         d, degrees(theta));
                amounts.insert(QString("joint%1").arg(row), amount);
                expected = product(expected, textbook(isModified, a, alpha, d + (slides ? amount : 0),
                                                      theta + (slides ? 0 : amount)));
            }
            const QString file = folder_.write("t.csv", csv.toUtf8());
            QJsonArray rows;
            for (const DhRow& row : readDhFile(file).rows)
                rows.append(toSettings(row));
            const QJsonObject typed{{"source", "dh"}, {"convention", convention}, {"dh_rows", rows}};
            for (const ReadFigure& arm : {fromFile(file, convention), readFigure({{"figure", typed}})}) {
                const Pose tip = arm.poseOf("tip", amounts);
                for (const Vec3& point : {Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
                    for (int axis = 0; axis < 3; ++axis) {
                        const auto& line = expected[axis];
                        COMPARE_NEAR((tip * point)[axis], line[0] * point.x + line[1] * point.y + line[3],
                                     1e-11);
                    }
                }
            }
        }
    }

    void tablesAsPeopleWriteThemReadAlike()
    {
        for (const QByteArray text :
             {"a,alpha,d,theta\n0.25,-90,0.5,180\n",
              "a alpha d theta\n0.25 -1.5707963267949 0.5 3.14159265358979\n",
              "My arm\n\ni;θ_i;d_i;a_i;α_i\n1;q1 + pi;0,5;0,25;-π/2\n",
              "a,alpha,d,offset\nmm,deg,cm,deg\n250,-90,50,180\n",
              "| a | alpha | d | theta |\n|---|---|---|---|\n| 250 mm | -90° | .5 | 180° |\n"}) {
            QVERIFY(looksLikeDhFile(text));
            const DhFile table = readDhFile(folder_.write("t.csv", text));
            QCOMPARE(table.rows.size(), 1U);
            const DhRow& row = table.rows[0];
            COMPARE_NEAR(std::hypot(row.a - 0.25, row.d - 0.5) +
                             std::hypot(row.alpha + pi / 2, row.theta - pi),
                         0, 1e-12);
            QCOMPARE(table.convention, DhConvention::Standard);
        }
        const DhFile craig = readDhFile(folder_.write("t.csv", "alpha(i-1),a(i-1),d,theta\n0,0,d1,0\n"));
        QCOMPARE(craig.convention, DhConvention::Modified);
        QCOMPARE(craig.rows[0].type, JointType::Slide);
        QVERIFY(!looksLikeDhFile("time,a,d\n0,1,2\n"));
    }

    void theInspectorsExportAndASpreadsheetsSumsAreRead()
    {
        const DhFile table = readDhFile(folder_.write(
            "t.csv", "kind,a_m,alpha_deg,d_m,theta_deg,limited,lower,upper\n"
                     "slide,1,0,0,0,false,-180,180\nhinge,1,0,0,0,true,-5,5\nTotal,2,0,0,0,,-185,185\n"));
        QCOMPARE(table.rows.size(), 2U);
        QCOMPARE(table.rows[0].upper, unlimited);
        COMPARE_NEAR(table.rows[1].upper, radians(5), 1e-15);
    }

    void theCommandLineSolvesATablesTargets()
    {
        // The second is beyond the reach of 0.6 m.
        const QString targets = folder_.write("targets.csv", "x,y,z\n0.3,0.3,0.2\n0.5,0.5,0.2\n");
        const ProgramResult result = runCli({"run", sourcePath("scenarios/armlab/figures/scara.dh.csv"),
                                             "--json", "--set", "world.targets=" + targets});
        QCOMPARE(result.json()["metrics"].toObject()["solved_share"].toDouble(), 0.5);
    }

    void errorsNameTheLineAndTheCause()
    {
        for (const auto& [text, message] : std::vector<std::pair<QByteArray, QString>>{
                 {"x,y\n1,2\n", "it has no header"},
                 {"a,alpha,d\n", "the table has no rows"},
                 {"a,alpha,d\n1,0,0\n1,zero,0\n", "line 3: 'zero' under alpha is not a number"},
                 {"a,alpha,d\n1,0\n", "line 2: the row has nothing under d"},
                 {"a,alpha,d\n0,5,0,1\n", "line 2: the row has 4 cells"},
                 {"a,alpha,d\n425,0,0\n", "line 2: '425' under a is too long for metres"},
                 {"a,alpha,d\n1 deg,0,0\n", "line 2: '1 deg' under a is not a length"},
                 {"a,alpha,d,type\n1,0,0,screw\n", "line 2: the joint type 'screw'"},
                 {"a,alpha,d,min,max\n1,0,0,20,10\n", "line 2: the lower limit is above the upper"}}) {
            const QString file = folder_.write("t.csv", text);
            VERIFY_CONTAINS(inputErrorOf([&] { readDhFile(file); }), "t.csv: " + message);
        }
    }
};

SIMWRIGHT_SUITE(DhTest)
#include "DhTest.moc"
