#include "Probe.h"
#include "cardeck/scenery/Scenery.h"
#include "tests/support/Suite.h"

#include <future>
#include <map>
#include <random>

using namespace simwright;
using namespace simwright::cardeck;
using namespace simwright::testing;

namespace {

/// Standing straight with its front at the origin, so that x is negative along it.
std::vector<Body> assembled(VehicleClass kind, const Build& build)
{
    std::vector<Body> bodies = vehicleBodies({"v", kind, build}, 0);
    auto body = bodies.begin();
    for (const Section& section : sectionsOf(kind, build))
        (body++)->pose.position.x = -(section.front + section.rear) / 2;
    return bodies;
}

double topOf(VehicleClass kind, double behindFront)
{
    return heightAmong(assembled(kind, typicalBuild(kind)), -behindFront, 0.01);
}

Bounds boundsOfAll(const std::vector<Body>& bodies)
{
    Bounds bounds;
    for (const Body& body : bodies)
        bounds.add(boundsOf(body.geometry).at(body.pose));
    return bounds;
}

/// Each edge is walked as often one way as the other.
bool isClosed(const TriangleMesh& mesh)
{
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t i = 0; i < 3; ++i)
            balance[std::minmax(triangle[i], triangle[(i + 1) % 3])] +=
                triangle[i] < triangle[(i + 1) % 3] ? 1 : -1;
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

const TriangleMesh* meshOf(const Booking& booking, std::uint64_t paint)
{
    return std::get<Mesh>(vehicleBodies(booking, paint).front().geometry).get();
}

} // namespace

class VehicleShapeTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuildIsFilledAndNeverExceeded()
    {
        std::mt19937 random(1);
        const auto scale = [&] { return 0.5 + static_cast<double>(random() % 1000) / 500; };
        for (std::size_t i = 0; i < 20 * classCount; ++i) {
            const auto kind = static_cast<VehicleClass>(i % classCount);
            const Build typical = typicalBuild(kind);
            const Build build{typical.length * scale(), typical.width * scale(), typical.height * scale(),
                              1000};
            const std::vector<Body> bodies = assembled(kind, build);
            QCOMPARE(bodies.size(), sectionsOf(kind, build).count);
            const Bounds bounds = boundsOfAll(bodies);
            COMPARE_NEAR(bounds.high.x, 0, 1e-9);
            COMPARE_NEAR(bounds.low.x, -build.length, 1e-9);
            COMPARE_NEAR(bounds.low.z, 0, 1e-9);
            COMPARE_NEAR(bounds.high.z, build.height, 1e-9);
            QVERIFY(std::max(bounds.high.y, -bounds.low.y) <= build.width / 2 + 1e-9);
            for (const Body& body : bodies) {
                const TriangleMesh& mesh = *std::get<Mesh>(body.geometry);
                QVERIFY2(isClosed(mesh), qPrintable(nameOf(kind)));
                QVERIFY2(mesh.triangles.size() <= 130, qPrintable(nameOf(kind)));
                QCOMPARE(body.category, "vehicle");
                QVERIFY(body.material.value(material::metal) > 0);
            }
        }
    }

    void aCeilingSensorNeverSeesTheFloorThroughAVehicle()
    {
        for (std::size_t i = 0; i <= classCount; ++i) {
            const auto kind = i < classCount ? static_cast<VehicleClass>(i) : VehicleClass::Motorcycle;
            const Build build = i < classCount ? typicalBuild(kind) : sidecarBuild;
            const std::vector<Body> bodies = assembled(kind, build);
            for (int step = 0; step < 200; ++step)
                QVERIFY2(heightAmong(bodies, -build.length * (step + 0.5) / 200, 0.01) > 0.4,
                         qPrintable(nameOf(kind)));
        }
    }

    void aCarHasABonnetAWindscreenARoofAndABoot()
    {
        COMPARE_NEAR(topOf(VehicleClass::Car, 0.6), 0.85, 0.1);
        COMPARE_NEAR(topOf(VehicleClass::Car, 1.5), 1.2, 0.1);
        COMPARE_NEAR(topOf(VehicleClass::Car, 2.4), 1.5, 1e-9);
        COMPARE_NEAR(topOf(VehicleClass::Car, 4.1), 0.95, 0.1);
    }

    void aRoofBoxIsNarrowerThanItsRoof()
    {
        const auto bodies = assembled(VehicleClass::CarXl, typicalBuild(VehicleClass::CarXl));
        COMPARE_NEAR(heightAmong(bodies, -3.2, 0), 1.95, 1e-9);
        COMPARE_NEAR(heightAmong(bodies, -3.2, 0.55), 1.5, 0.1);
    }

    void theGapOfARigIsWiderThanABeam()
    {
        QVERIFY(topOf(VehicleClass::LongHigh, 1.8) > 3.5);
        for (const double behindFront : {2.3, 2.7, 3.2})
            COMPARE_NEAR(topOf(VehicleClass::LongHigh, behindFront), 1.1, 0.1);
        COMPARE_NEAR(topOf(VehicleClass::LongHigh, 3.5), 4, 1e-9);
    }

    void aLowTrailerHangsOnANarrowDrawbar()
    {
        const auto bodies = assembled(VehicleClass::LongLow, typicalBuild(VehicleClass::LongLow));
        COMPARE_NEAR(heightAmong(bodies, -5, 0), 0.5, 0.1);
        QVERIFY(heightAmong(bodies, -5, 0.5) < 0);
        COMPARE_NEAR(heightAmong(bodies, -7.5, 0.5), 1.15, 0.1);
    }

    void onlyASidecarFillsTheRightSide()
    {
        QVERIFY(heightAmong(assembled(VehicleClass::Motorcycle, sidecarBuild), -2.5, -0.7) > 0.5);
        QVERIFY(heightAmong(assembled(VehicleClass::Motorcycle, {2, 1.9, 1.5, 300}), -1.25, -0.7) < 0);
    }

    void aPersonIsAsTallAsAskedAndWarm()
    {
        const Body person = personBody(1.62);
        COMPARE_NEAR(heightAmong({person}, 0, 0), 1.62, 1e-9);
        QCOMPARE(person.category, "person");
        QVERIFY(person.material.value(material::temperatureC) > 30);
    }

    void thoseThatLookAlikeShareAMeshAcrossThreads()
    {
        const Booking car{"a", VehicleClass::Car, {4.123, 1.8, 1.5, 1500}};
        const Booking gold{"b", VehicleClass::CarGold, {4.123, 1.8, 1.5, 1900}};
        auto other = std::async(std::launch::async, meshOf, gold, 5);
        const TriangleMesh* own = meshOf(car, 0);
        QVERIFY(own == other.get());
        QVERIFY(own != meshOf({"c", VehicleClass::Van, car.build}, 0));
        QVERIFY(own != meshOf({"d", VehicleClass::Car, {4.2, 1.8, 1.5, 1500}}, 0));
    }
};

SIMWRIGHT_SUITE(VehicleShapeTest)
#include "VehicleShapeTest.moc"
