#include "core/logs/ChannelStatistics.h"
#include "tests/plugins/table/TableText.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <random>

using namespace simwright;
using namespace simwright::testing;

namespace {

QByteArray sentence(const QByteArray& body)
{
    char sum = 0;
    for (const char each : body)
        sum ^= each;
    return '$' + body + '*' + QByteArray(1, sum).toHex().toUpper() + "\r\n";
}

QByteArray fix(const QByteArray& time, const QByteArray& place)
{
    return sentence("GNGGA," + time + ',' + place + ",1,08,0.9,12.5,M,46.9,M,,");
}

} // namespace

class NmeaTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    LoadedLog read(const QByteArray& content, const QJsonObject& options = {}) const
    {
        return loadLog({folder_.write("a.nmea", content), "nmea", options}, builtinRegistry());
    }

private slots:
    void givesTheReferenceFigures()
    {
        for (const auto& [name, count, mean] :
             {std::tuple{"boat_moving", 138, 52.8490573}, {"gnss_static_shifted", 150, 47.0119801}}) {
            REQUIRE_DATA(file, QStringLiteral("logs/nmea/%1.nmea").arg(name));
            const LoadedLog log = readLog(file);
            const ChannelStatistics figures = statisticsOf(*log.store->find("latitude"));
            QCOMPARE(static_cast<int>(figures.samples), count);
            COMPARE_NEAR(figures.mean(), mean, 5e-8);
        }
    }

    void passesMidnightAndTakesALaterDate()
    {
        const LoadedLog log =
            read(fix("235959.50", "4500.0000,S,00730.0000,W") + fix("000000.50", "4459.9000,S,00729.9000,W") +
                 sentence("GPRMC,000000.50,A,4459.9000,S,00729.9000,W,10.0,90.0,010100,,") +
                 sentence("GPGGA,000001.50,,,,,0,00,,,M,,M,,"));
        const Signal& latitude = *log.store->find("latitude");
        QCOMPARE(secondsText(latitude.time(0)), "946684799.5");
        QCOMPARE(secondsText(latitude.time(1)), "946684800.5");
        QCOMPARE(latitude.value(0), -45.0);
        QVERIFY(isNoReturn(latitude.value(2)));
        QCOMPARE(log.store->find("longitude")->value(0), -7.5);
        COMPARE_NEAR(log.store->find("speed")->value(0), 5.14444, 1e-5);
        // At 45°, a degree is 78,847 m of longitude and 111,132 m of latitude.
        COMPARE_NEAR(log.store->find("position")->value(1, 0), 78'847.0 / 600, 0.01);
        COMPARE_NEAR(log.store->find("position")->value(1, 1), 111'132.0 / 600, 0.01);
    }

    void needsSomeClock()
    {
        const QByteArray depth = sentence("SDDPT,5.3,0.4,");
        VERIFY_CONTAINS(inputErrorOf([&] { read(depth); }), "rate_hz");
        QCOMPARE(samplesOf(read(depth + depth, {{"rate_hz", 2}})), "depth (m): 0=5.3 0.5=5.3");
        QCOMPARE(samplesOf(read("[1.25] " + depth)), "depth (m): 1.25=5.3");
    }

    void skipsExactlyTheSpoiltLines()
    {
        std::mt19937 random(2);
        QByteArray content;
        std::vector<qint64> spoilt;
        std::vector<double> expected;
        for (int i = 0; i < 600; ++i) {
            const int degrees = random() % 90;
            const double minutes = static_cast<double>(random() % 600'000) / 1e4;
            QByteArray line = fix(QString::asprintf("12%02d%02d", i / 60, i % 60).toUtf8(),
                                  QString::asprintf("%02d%07.4f,N,00100.0,E", degrees, minutes).toUtf8());
            const qsizetype at = 1 + random() % (line.size() - 6);
            if (i % 7 == 3)
                line[at] ^= 1;
            else if (i % 7 == 5)
                line = line.left(at) + '\n';
            if (i % 7 == 3 || i % 7 == 5)
                spoilt.push_back(i + 1);
            else
                expected.push_back(degrees + minutes / 60);
            content += line;
        }
        spoilt.push_back(601);
        const LoadedLog log = read(content + "$GNGGA,121000,4500.0,N,001");
        QCOMPARE(log.skippedLines, spoilt);
        VERIFY_CONTAINS(warningsOf(log), "cut short");
        const Signal& latitude = *log.store->find("latitude");
        QCOMPARE(latitude.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i)
            COMPARE_NEAR(latitude.value(i), expected[i], 1e-12);
    }
};

SIMWRIGHT_SUITE(NmeaTest)
#include "NmeaTest.moc"
