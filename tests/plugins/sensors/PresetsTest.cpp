#include "Rig.h"
#include "core/scenario/Assignment.h"
#include "core/scenario/Path.h"
#include "core/scenario/Preset.h"
#include "tests/support/Suite.h"

#include <QDir>

using namespace simwright;
using namespace simwright::testing;

namespace {

QJsonObject part(const QString& name, const QString& id)
{
    return findPreset(name, builtinRegistry()).appliedTo(sensor({}, {}, id));
}

} // namespace

class PresetsTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QDir(userPresetFolder()).removeRecursively(); }

    void thePartsReadAsTheirDataSheetsSay()
    {
        QVERIFY(listPresets(builtinRegistry()).refused.empty());
        const FinishedRun run = runRig({wallAt(5.004)},
                                       {part("MB7060", "mb"), part("hc-sr04", "hc"),
                                        part("Hokuyo URG-04LX-UG01", "urg"), part("MPU-6050", "mpu")},
                                       20);
        QCOMPARE(run.channel("mb.range").value(0, 0), 5.0);
        QVERIFY(isNoReturn(run.channel("hc.range").value(0, 0)));
        // Steps 44 to 725, of which 384 looks ahead.
        const Signal& scan = run.channel("urg.scan");
        QCOMPARE(scan.info().width, 682);
        COMPARE_NEAR(scan.info().beamDirection(384 - 44).y, 0, 1e-9);
        COMPARE_NEAR(spreadOf(scan, 384 - 44).mean, 5.004, 0.01);
        COMPARE_NEAR(degrees(spreadOf(run.channel("mpu.angular_rate"), 0).deviation), 0.05, 0.003);
    }

    void aPresetKeepsThePlaceAndReplacesTheRest()
    {
        const QJsonObject before =
            sensor("gps", {{"position", toJson({1, 2, 3})}, {"drift_sd_m", 2}, {"latency_s", 1}});
        Scenario scenario{{{"sensors", QJsonArray{before}}}};
        assign(scenario, "sensors.s.preset=HC-SR04", builtinRegistry());
        QCOMPARE(valueAt(scenario.json, "sensors.s").toObject(),
                 with(part("HC-SR04", "s"), {{"position", toJson({1, 2, 3})}}));
        VERIFY_CONTAINS(inputErrorOf([&] { assign(scenario, "sensors.s.preset=HCSR04", builtinRegistry()); }),
                        "did you mean 'HC-SR04'");
        VERIFY_CONTAINS(inputErrorOf([&] { assign(scenario, "sensors.t.preset=MB7060", builtinRegistry()); }),
                        "there is no sensor 't'");
    }

    void theUsersOwnAreKeptApartAndComeFirst()
    {
        const Registry& registry = builtinRegistry();
        const std::size_t builtIn = listPresets(registry).presets.size();
        saveUserPreset("../my part", sensor("gps", {{"rate_hz", 1}}), registry);
        saveUserPreset("../my/part", sensor("gps", {{"rate_hz", 2}}), registry);
        saveUserPreset("../MY part", sensor("gps", {{"rate_hz", 3}}), registry);
        saveUserPreset("MB7060", sensor("ultrasonic", {{"rate_hz", 4}}), registry);
        QCOMPARE(QDir(userPresetFolder()).entryList(QDir::Files).size(), 3);
        QCOMPARE(listPresets(registry).presets.size(), builtIn + 2);
        QCOMPARE(findPreset("../my/part", registry).settings, QJsonObject({{"rate_hz", 2}}));
        QCOMPARE(findPreset("../my part", registry).settings, QJsonObject({{"rate_hz", 3}}));
        QCOMPARE(findPreset("MB7060", registry).settings, QJsonObject({{"rate_hz", 4}}));
    }

    void aBadFileIsNamedAndSpoilsNoOther()
    {
        QDir().mkpath(userPresetFolder());
        QFile file(userPresetFolder() + "/bad.preset.json");
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(R"({"name": "Bad", "type": "gps", "settings": {"rate_hz": -1}})");
        file.close();
        const PresetList list = listPresets(builtinRegistry());
        QCOMPARE(list.refused.size(), 1U);
        VERIFY_CONTAINS(list.refused[0].text(), "bad.preset.json: settings.rate_hz: must be at least");
        QVERIFY(list.presets.size() >= 4);
    }
};

SIMWRIGHT_SUITE(PresetsTest)
#include "PresetsTest.moc"
