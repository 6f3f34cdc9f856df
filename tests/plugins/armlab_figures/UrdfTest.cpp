#include "Lab.h"
#include "tests/support/Suite.h"

#include <armlab/figure/Urdf.h>
#include <armlab/kinematics/Kinematics.h>
#include <armlab/scenery/Look.h>
#include <simwright/Random.h>

using namespace simwright;
using namespace simwright::armlab;
using namespace simwright::testing;

namespace {

QByteArray joint(const QByteArray& name, const QByteArray& type, const QByteArray& parent,
                 const QByteArray& child, const QByteArray& inside = {})
{
    return "<joint name='" + name + "' type='" + type + "'><parent link='" + parent + "'/><child link='" +
           child + "'/>" + inside + "</joint>\n";
}

/// Its links a, b and c are on line 2, and `joints` start on line 3.
QByteArray robot(const QByteArray& joints)
{
    return "<robot name='r'>\n<link name='a'/><link name='b'/><link name='c'/>\n" + joints + "</robot>\n";
}

/// With a continuous joint "j" from a to b on line 3, and a joint "k" from b to c on line 4.
QByteArray robotEnding(const QByteArray& type, const QByteArray& inside)
{
    return robot(joint("j", "continuous", "a", "b") + joint("k", type, "b", "c", inside));
}

QByteArray robotShowing(const QByteArray& geometry)
{
    return "<robot name='r'>\n<link name='a'><visual><geometry>" + geometry +
           "</geometry></visual></link><link name='b'/>" +
           joint("j", "continuous", "a", "b", "<origin xyz='1 0 0'/>") + "</robot>";
}

const QByteArray triangleStl =
    "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\n"
    "endloop\nendfacet\nendsolid t\n";
const QByteArray triangleObj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\n";
/// In centimetres, and moved along X by its node.
const QByteArray triangleDae =
    "<?xml version='1.0'?>"
    "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"
    "<asset><unit name='centimeter' meter='0.01'/><up_axis>Z_UP</up_axis></asset>"
    "<library_geometries><geometry id='g'><mesh>"
    "<source id='p'><float_array id='f' count='9'>-50 0 0 50 0 0 -50 200 0</float_array><technique_common>"
    "<accessor source='#f' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
    "<param name='Z' type='float'/></accessor></technique_common></source>"
    "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
    "</mesh></geometry></library_geometries>"
    "<library_visual_scenes><visual_scene id='s'><node id='n'><translate>50 0 0</translate>"
    "<instance_geometry url='#g'/></node></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

} // namespace

class UrdfTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    ReadFigure read(const QByteArray& text) { return readUrdfFigure(folder_.write("robot.urdf", text)); }

private slots:
    void forwardKinematicsMatchesTheTables_data()
    {
        QTest::addColumn<QStringList>("arm");
        const QString finger = "finger_edu_description/robots/finger_edu";
        for (const QStringList& arm :
             QList<QStringList>{{"ur5", "ur5", "base_link", "tool0"},
                                {"panda", "panda", "panda_link0", "panda_link8"},
                                {"iiwa14", "iiwa14", "lbr_iiwa_link_0", "lbr_iiwa_link_7"},
                                {"pr2", "pr2", "base_link", "r_wrist_roll_link"},
                                {"romeo_left_arm", "romeo", "body", "l_wrist"},
                                {"solo12_FL", "solo12", "base_link", "FL_FOOT"},
                                {"bullet_humanoid_right_arm", "bullet_humanoid", "torso", "right_lower_arm"},
                                {"finger_edu", finger, "base_link", "finger_tip_link"}})
            QTest::newRow(qPrintable(arm[0])) << arm;
    }

    void forwardKinematicsMatchesTheTables()
    {
        QFETCH(QStringList, arm);
        REQUIRE_DATA(table, "arms/" + arm[0] + "_fk.csv");
        const Figure figure = readUrdf(dataPath("arms/" + arm[1] + ".urdf")).figure;
        const Chain chain =
            chainBetween(figure, findLink(figure, arm[2]).value(), findLink(figure, arm[3]).value());
        QByteArrayList rows = contentsOf(table).trimmed().split('\n');
        const QByteArrayList header = rows.takeFirst().split(',');
        QCOMPARE(rows.size(), 1000);
        QCOMPARE(std::ssize(chain.variables), header.size() - 7);
        double worst = 0;
        for (const QByteArray& row : rows) {
            const QByteArrayList cells = row.split(',');
            JointValues values;
            for (const Variable& variable : chain.variables) {
                const qsizetype column = header.indexOf(figure.links[variable.link].joint.name.toUtf8());
                values.push_back({cells.at(column).toDouble()});
                QVERIFY(values.back().amount >= variable.lower && values.back().amount <= variable.upper);
            }
            const auto at = [&](const char* name) { return cells.at(header.indexOf(name)).toDouble(); };
            const Pose tip = chain.tipPose(values);
            const Quat turn = Quat{at("qw"), at("qx"), at("qy"), at("qz")}.inverse() * tip.rotation;
            const double error =
                (tip.position - Vec3{at("x"), at("y"), at("z")}).length() + rotationVector(turn).length();
            QVERIFY(error <= 1e-9);
            worst = std::max(worst, error);
        }
        qInfo("worst error %.2g", worst);
    }

    void theFingersMeshesAreFoundByTheirTails()
    {
        REQUIRE_DATA(file, "arms/finger_edu_description/robots/finger_edu.urdf");
        const ReadFigure finger = readUrdfFigure(file);
        QCOMPARE(finger.warnings, "");
        QVERIFY(!finger.model.hasSticks);
        QCOMPARE(std::get<Mesh>(finger.link("finger_lower_link").visuals.at(0).geometry)->triangles.size(),
                 (121384U - 84) / 50);
    }

    void ourArmIsCleanAndItsFingersMoveTogether()
    {
        const ReadFigure arm = readUrdfFigure(sourcePath("scenarios/armlab/figures/lab-arm.urdf"));
        QCOMPARE(arm.warnings, "");
        QCOMPARE(arm.model.figure.links[likeliestTip(arm.model.figure)].name, "tool");
        COMPARE_NEAR(arm.poseOf("right_finger", {{"grip", 0.015}}).position.y, -0.005, 1e-15);
    }

    void theCommandLineRunsARobotBetweenAnyTwoLinks()
    {
        // From the upper arm, the wrist's centre is on a circle of 0.3 m about the elbow.
        const QString targets = folder_.write("targets.csv", "x,y,z\n0.18,0,0.59\n0.18,0,0.5\n");
        const QStringList arguments{"run",
                                    sourcePath("scenarios/armlab/figures/lab-arm.urdf"),
                                    "--json",
                                    "--set",
                                    "world.base=upper_arm",
                                    "--set",
                                    "world.targets=" + targets,
                                    "--set"};
        const ProgramResult result = runCli(arguments + QStringList{"world.tip=wrist"});
        QCOMPARE(result.json()["metrics"].toObject()["solved_share"].toDouble(), 0.5);
        const ProgramResult misspelt = runCli(arguments + QStringList{"world.tip=Finger"});
        QCOMPARE(misspelt.status, 2);
        VERIFY_CONTAINS(misspelt.err,
                        "no link or joint 'Finger'. Similar names are left_finger, right_finger");
    }

    void oddLimitsAreReadAsMeant_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<double>("lower");
        QTest::addColumn<double>("upper");
        QTest::addColumn<bool>("warns");
        const auto row = [](const char* name, const char* type, const char* inside, double lower,
                            double upper, bool warns) {
            QTest::newRow(name) << robotEnding(type, inside) << lower << upper << warns;
        };
        row("missing", "revolute", "", -unlimited, unlimited, true);
        row("effort only", "prismatic", "<limit effort='1'/>", -unlimited, unlimited, true);
        row("crossed", "revolute", "<limit lower='1' upper='-1'/>", -unlimited, unlimited, true);
        row("equal", "revolute", "<limit lower='1' upper='1'/>", 1, 1, false);
        row("continuous", "continuous", "<limit lower='-1' upper='1'/>", -unlimited, unlimited, false);
        row("without zero", "revolute", "<limit lower='-3' upper='-0.1'/>", -3, -0.1, false);
        row("over a turn", "revolute", "<limit lower='-10' upper='10'/>", -10, 10, false);
        row("soft", "revolute", "<limit lower='-2' upper='2'/><safety_controller soft_upper_limit='1'/>", -2,
            2, false);
    }

    void oddLimitsAreReadAsMeant()
    {
        QFETCH(QByteArray, text);
        const ReadFigure arm = read(text);
        QTEST(arm.link("c").joint.lower, "lower");
        QTEST(arm.link("c").joint.upper, "upper");
        QTEST(arm.warnings.contains("line 4"), "warns");
    }

    void oddJointsAreReadAsMeant()
    {
        QCOMPARE(read(robotEnding("continuous", "<axis xyz='0 3 4'/>")).link("c").joint.axis,
                 (Vec3{0, 0.6, 0.8}));
        QCOMPARE(read(robotEnding("continuous", "")).link("c").joint.axis, (Vec3{1, 0, 0}));
        QCOMPARE(read(robotEnding("fixed", "<axis xyz='0 0 0'/>")).warnings, "");
        QCOMPARE(read(robotEnding("spherical", "")).link("c").joint.type, JointType::Ball);
        QVERIFY(!read(robotEnding("continuous", "<!-- <mimic joint='j'/> -->")).link("c").joint.mimic);

        const ReadFigure dangling = read(robotEnding("continuous", "<mimic joint='nobody'/>"));
        VERIFY_CONTAINS(dangling.warnings, "line 4: there is no moving joint 'nobody'");
        QVERIFY(!dangling.link("c").joint.mimic);

        const ReadFigure geared =
            read(robotEnding("continuous", "<mimic joint='j' multiplier='-3' offset='0.1'/>"));
        COMPARE_NEAR(rotationVector(geared.poseOf("c", {{"j", 0.2}}).rotation).x, 0.2 - 0.6 + 0.1, 1e-14);

        const ReadFigure hung =
            read(robot(joint("i", "fixed", "world", "a") + joint("j", "fixed", "a", "b") +
                       joint("k", "fixed", "b", "c") + "<transmission><joint name='j'/></transmission>"));
        VERIFY_CONTAINS(hung.warnings, "line 3: the link 'world' is not defined");
        QCOMPARE(hung.model.figure.links.size(), 4U);
    }

    void sloppyXmlIsRead()
    {
        const QByteArray body = robotEnding("fixed", "<origin xyz=' 1\t2\n3 '/><gz:sensor/>");
        for (const QByteArray head : {"<?xml version=\"0.0\" ?>\n", "\n <?xml version='1.0'?>",
                                      "<!-- a -- b -->\n<?xml version='1.0'?>\n", "\xef\xbb\xbf"})
            QCOMPARE(read(head + body + "rest").poseOf("c").position, (Vec3{1, 2, 3}));
    }

    void errorsNameTheLineAndTheCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QByteArray& text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("", "the file is empty");
        row("<sdf/>", "line 1: a URDF file begins with <robot>");
        row("<!--\n-->\n<robot/>", "line 3: the robot has no <link>");
        row("<robot>\n<link name='a'>\n</robot>", "line 3: it is not valid XML");
        row("<robot>\n<xacro:arm/></robot>", "line 2: this is a xacro file");
        row(robotEnding("fixed", "<origin xyz='${x} 0 0'/>"), "line 4: this is a xacro file");
        row(robotEnding("fixed", "<origin xyz='1 2'/>"),
            "line 4: xyz of <origin> must be 3 numbers, not '1 2'");
        row(robotEnding("fixed", "<origin rpy='0 inf 0'/>"), "line 4: rpy of <origin> must be 3 numbers");
        row(robotEnding("screw", ""), "line 4: the joint 'k' has the type 'screw'");
        row(robotEnding("continuous", "<axis xyz='0 0 0'/>"), "line 4: the axis of the joint 'k' is zero");
        row(robotEnding("continuous", "<mimic joint='k'/>"),
            "line 4: the joint 'k' ends up mimicking itself");
        row(robot(joint("j", "fixed", "a", "b")), "line 2: no joint connects the links 'a' and 'c'");
        row(robot(joint("j", "fixed", "a", "b") + joint("k", "fixed", "bb", "c")),
            "line 4: the link 'bb' is not defined");
        row(robot(joint("j", "fixed", "a", "b") + joint("k", "fixed", "c", "b")),
            "line 4: the link 'b' already hangs");
        row(robot(joint("j", "fixed", "b", "c") + joint("k", "fixed", "c", "b")),
            "line 4: the link 'b' hangs from a loop");
    }

    void errorsNameTheLineAndTheCause()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(inputErrorOf([&] { read(text); }), "robot.urdf: " + message);
    }

    void meshesOfEachFormatAreFoundScaledAndMirrored()
    {
        QVERIFY(QDir(folder_.path()).mkpath("kit/meshes") && QDir(folder_.path()).mkpath("kit/urdf"));
        for (const auto& [name, content] : {std::pair("t.STL", triangleStl), std::pair("t.obj", triangleObj),
                                            std::pair("t.dae", triangleDae)}) {
            const QByteArray file = folder_.write(QString("kit/meshes/") + name, content).toUtf8();
            for (const QByteArray& path : QByteArrayList{QByteArray("package://other_name/meshes/") + name,
                                                         QByteArray("../meshes/") + name, "file://" + file}) {
                const ReadFigure arm = readUrdfFigure(folder_.write(
                    "kit/urdf/r.urdf", robotShowing("<mesh filename='" + path + "' scale='-3 1 1'/>")));
                QCOMPARE(arm.warnings, "");
                const TriangleMesh& mesh = *std::get<Mesh>(arm.link("a").visuals.at(0).geometry);
                const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.triangles.at(0)[i]]; };
                COMPARE_NEAR((corner(0) + corner(1) + corner(2) - Vec3{-3, 2, 0}).length(), 0, 1e-6);
                COMPARE_NEAR((corner(1) - corner(0)).cross(corner(2) - corner(0)).z, 6, 1e-5);
            }
        }
    }

    void aMissingOrBrokenMeshGivesAWarningAndAStick()
    {
        folder_.write("broken.dae", "<COLLADA>");
        for (const auto& [name, warning] :
             {std::pair("package://p/no.stl", "line 2: the mesh 'package://p/no.stl' is missing"),
              std::pair("broken.dae", "broken.dae: ")}) {
            const ReadFigure arm = read(robotShowing(QByteArray("<mesh filename='") + name + "'/>"));
            VERIFY_CONTAINS(arm.warnings, warning);
            const LinkSolid stick = collisionSolids(arm.model)[0].at(0);
            QCOMPARE(std::get<Cylinder>(stick.geometry).height, 1.0);
            COMPARE_NEAR((stick.pose * Vec3{0, 0, 0.5} - Vec3{1, 0, 0}).length(), 0, 1e-12);
        }
    }

    void aCapsuleIsACylinderWithRoundEnds()
    {
        const auto solids = read(robotShowing("<capsule length='2' radius='0.5'/>")).link("a").visuals;
        QCOMPARE(solids.size(), 3U);
        QCOMPARE(std::get<Cylinder>(solids[0].geometry).height, 2.0);
        QCOMPARE(solids[1].pose.position.z - solids[2].pose.position.z, 2.0);
    }

    void randomTreesInAnyOrderKeepTheirPlaces()
    {
        Random random(1, "trees");
        for (int trial = 0; trial < 100; ++trial) {
            std::vector<Vec3> places{{}};
            QByteArrayList elements{"<link name='0'/>"};
            for (std::uint64_t count = 1 + random.below(20); places.size() <= count;) {
                const std::uint64_t parent = random.below(places.size());
                const QByteArray name = QByteArray::number(places.size());
                const double step = std::round(random.uniform(-9, 9));
                places.push_back(places[parent] + Vec3{step, 1, 0});
                const QByteArray origin = "<origin xyz='" + QByteArray::number(step) + " 1 0'/>";
                for (const QByteArray& element :
                     {QByteArray("<link name='" + name + "'/>"),
                      joint(name, "continuous", QByteArray::number(parent), name, origin)})
                    elements.insert(static_cast<qsizetype>(random.below(elements.size() + 1)), element);
            }
            const ReadFigure tree = read("<robot>" + elements.join() + "</robot>");
            for (std::size_t link = 0; link < places.size(); ++link)
                QCOMPARE(tree.poseOf(QString::number(link)).position, places[link]);
        }
    }

    void damagedFilesAreRefusedOrSound()
    {
        const QByteArray whole = contentsOf(sourcePath("scenarios/armlab/figures/lab-arm.urdf"));
        Random random(2, "damage");
        int refused = 0;
        constexpr int trials = 500;
        for (int trial = 0; trial < trials; ++trial) {
            QByteArray text = whole;
            const auto place = [&] { return static_cast<qsizetype>(random.below(whole.size())); };
            text.replace(place(), static_cast<qsizetype>(random.below(3)), whole.mid(place(), 2));
            const QString error = inputErrorOf([&] {
                const Figure figure = read(text).model.figure;
                for (const Pose& pose : linkPoses(figure, midRangePosture(figure)))
                    QVERIFY(std::isfinite(pose.position.length() + pose.rotation.w));
            });
            QVERIFY2(error.isEmpty() || error.contains("robot.urdf: line "), qPrintable(error));
            refused += error.isEmpty() ? 0 : 1;
        }
        QVERIFY(refused > 0 && refused < trials);
    }
};

SIMWRIGHT_SUITE(UrdfTest)
#include "UrdfTest.moc"
