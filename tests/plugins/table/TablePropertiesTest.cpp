#include "TableText.h"

#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <simwright/Random.h>

#include <QDateTime>
#include <QStringEncoder>

using namespace simwright;
using namespace simwright::testing;
using namespace std::chrono_literals;

namespace {

template <class Item>
Item pick(Random& random, std::initializer_list<Item> items)
{
    return items.begin()[random.below(items.size())];
}

/// A synthetic table in a random dialect, and the samples that it holds.
class RandomTable {
public:
    explicit RandomTable(std::uint64_t seed) : random_(seed, "table")
    {
        const bool hasHeader = random_.chance(0.7);
        const auto width = static_cast<int>(1 + random_.below(4));
        QStringList header{"time"};
        for (int column = 0; column < width; ++column) {
            const QString name =
                hasHeader ? "größe" + QString::number(column) : "column" + QString::number(column + 2);
            const QString unit = hasHeader ? pick(random_, {"", "cm", "°C"}) : "";
            header.append(unit.isEmpty() ? name : name + " (" + unit + ')');
            channels_.append(header.last() + ':');
        }
        if (random_.chance(0.3))
            lines_.append("Logger 2.1");
        if (hasHeader)
            addRow(header);

        Time time = 1'773'489'600s;
        for (std::uint64_t row = 0, rows = 5 + random_.below(40); row < rows; ++row) {
            time += 1ms * (1 + random_.below(2000)) + 1ns * (timeForm_ < 2 ? random_.below(1'000'000) : 0);
            QStringList cells{timeText(time)};
            for (QString& channel : channels_) {
                const auto [cell, reading] = randomCell(row == 1);
                cells.append(cell);
                channel += ' ' + secondsText(time) + '=' + reading;
            }
            addRow(cells);
            if (random_.chance(0.1))
                lines_.append(pick(random_, {"", "# a remark, 1; 2", "*** watchdog reset ***"}));
        }
    }

    QString samples() const { return channels_.join(" | "); }

    QByteArray bytes()
    {
        const QString lineEnd = pick(random_, {"\n", "\r\n", "\r"});
        using Text = QStringConverter;
        const auto encoding = pick(random_, {Text::Utf8, Text::Utf16LE, Text::Utf16BE, Text::Latin1});
        QStringEncoder encode(encoding, random_.chance(0.5) ? Text::Flag::WriteBom : Text::Flag::Default);
        const QString text = lines_.join(lineEnd) + lineEnd;
        return encode(text);
    }

private:
    QString timeText(Time time) const
    {
        const QDateTime date = QDateTime::fromMSecsSinceEpoch(time / 1ms, Qt::UTC);
        switch (timeForm_) {
        case 0:
            return secondsText(time).replace('.', mark_);
        case 1:
            return QString::number(time.count());
        case 2:
            return QString::number(time / 1ms);
        case 3:
            return date.toString(Qt::ISODateWithMs);
        default:
            return date.toOffsetFromUtc(-5 * 3600).toString(Qt::ISODateWithMs);
        }
    }

    /// The cell, and the reading as samplesOf shows it.
    std::pair<QString, QString> randomCell(bool mustBeNumber)
    {
        if (!mustBeNumber && delimiter_ != ' ' && random_.chance(0.1))
            return {"", "_"};
        if (!mustBeNumber && random_.chance(0.1))
            return {pick(random_, {"nan", "inf", "E07"}), "inf"};
        const double value = (static_cast<double>(random_.below(400'000)) - 200'000) / 100;
        const QString cell =
            random_.chance(0.2) ? QString::number(value, 'e', 6) : QString::number(value, 'f', 2);
        return {QString(cell).replace('.', mark_), QString::number(value)};
    }

    void addRow(QStringList cells)
    {
        for (QString& cell : cells) {
            if (quotesAll_ || cell.contains(delimiter_))
                cell = '"' + cell + '"';
        }
        lines_.append(cells.join(delimiter_ + QString(padding_, ' ')));
    }

    Random random_;
    QChar delimiter_ = pick(random_, {',', ';', '\t', ' ', '|'});
    QChar mark_ = pick(random_, {'.', ','});
    int padding_ = pick(random_, {0, 0, 2});
    bool quotesAll_ = random_.chance(0.2);
    std::uint64_t timeForm_ = random_.below(5);
    QStringList lines_;
    QStringList channels_;
};

QByteArray mutated(QByteArray bytes, Random& random)
{
    for (std::uint64_t edits = 1 + random.below(6); edits > 0 && !bytes.isEmpty(); --edits) {
        const auto at = static_cast<qsizetype>(random.below(bytes.size()));
        const auto length = static_cast<qsizetype>(random.below(12));
        if (random.chance(0.1))
            bytes.truncate(at);
        else if (random.chance(0.3))
            bytes.replace(at, length, QByteArray(1, static_cast<char>(random.below(256))));
        else
            bytes.replace(at, length / 4,
                          pick(random, {"\"", "\n", ",", ";", " ", ":", "[", "]", "{", "#", "-", "e99",
                                        "99999999999999999999"}));
    }
    return bytes;
}

/// Of one channel, over the readings that are values.
struct Figures {
    std::size_t rows = 0;
    std::size_t values = 0;
    double sum = 0;

    void add(const Signal& signal, Time from = Time::min(), Time to = Time::max())
    {
        for (std::size_t i = 0; i < signal.size(); ++i) {
            const bool counts = isValue(signal.value(i)) && signal.time(i) >= from && signal.time(i) < to;
            values += counts;
            sum += counts ? signal.value(i) : 0;
        }
        rows += signal.size();
    }

    double mean() const { return sum / static_cast<double>(values); }
};

} // namespace

class TablePropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void readsBackAnyDialect()
    {
        for (std::uint64_t seed = 0; seed < 2000; ++seed) {
            RandomTable table(seed);
            const QByteArray bytes = table.bytes();
            LoadedLog log;
            const QString error = inputErrorOf([&] { log = readTable(bytes); });
            QVERIFY2(error.isEmpty() && samplesOf(log) == table.samples(),
                     qPrintable(QStringLiteral("seed %1: %2\n%3")
                                    .arg(seed)
                                    .arg(error, QByteArray(bytes).replace('\0', "").left(400))));
            QCOMPARE(samplesOf(readTable(bytes, log.detected)), table.samples());
        }
    }

    void readsOrRefusesDamagedFiles()
    {
        const QByteArrayList others{
            "{\"t\":1.5,\"a\":{\"b\":[1,2]},\"sensor\":\"x\\n\"}\n{\"t\":2,\"a\":{\"b\":[3,4]},\"sensor\":"
            "\"y\"}\n",
            "[2026-03-14 12:00:01.5 R]1328\n[2026-03-14 12:00:02.5 R]13281328\n[2026-03-14 12:00:03.5 "
            "R]E015\n",
            "date time r (cm)\n3/14/2026 11:59:59 PM 1\n3/15/2026 12:00:00 AM 2\n",
            "sec,usec,a,sec,usec,b\ns,us,m,s,us,m\n1,5,2,1,6,3\n2,5,2,2,6,3\nboot\n0,5,2,0,6,3\n"};
        Random random(1, "damage");
        int read = 0;
        for (std::uint64_t seed = 0; seed < 3000; ++seed) {
            const QByteArray sound =
                seed % 2 == 0 ? RandomTable(seed).bytes() : others[random.below(others.size())];
            // Any other exception fails the test.
            read += inputErrorOf([&] { readTable(mutated(sound, random)); }).isEmpty();
        }
        QVERIFY(read > 1500);
    }

    void leavesBinaryFilesAlone()
    {
        Random random(1, "binary");
        QByteArray bytes;
        while (bytes.size() < 4000)
            bytes += static_cast<char>(random.below(256));
        const Scratch scratch;
        VERIFY_CONTAINS(inputErrorOf([&] { readLog(scratch.write("a.csv", bytes)); }), "no log reader");
    }

    void readsTheWallLogs()
    {
        REQUIRE_DATA(wall, "logs/wall");
        for (const auto& [sensor, none, rows, mean] : {std::tuple("ultrasonic", "0", 2503U, 2872.9305),
                                                       {"lidar", "0", 7031U, 2750.3215},
                                                       {"tof", "-1", 9528U, 1996.0363}}) {
            Figures figures;
            for (const QFileInfo& file : QDir(wall + '/' + sensor).entryInfoList(QDir::Files))
                figures.add(*readLog(file.filePath(), {{"no_return", none}}).store->find("column2"));
            QCOMPARE(figures.rows, rows);
            COMPARE_NEAR(figures.mean(), mean, 1e-4);
        }
    }

    void readsTheRoadsideLaser()
    {
        REQUIRE_DATA(file, "logs/roadside/laser_roadside_raw.txt");
        const LoadedLog log = readLog(file);
        Figures all;
        all.add(*log.store->find("column2"));
        QCOMPARE(all.values, 8018U);
        QCOMPARE(all.rows - all.values, 167U);
        QCOMPARE(log.skippedLines.size(), 49U);

        const Time start = 1s * QDateTime::fromString("2023-08-19T19:07:35Z", Qt::ISODate).toSecsSinceEpoch();
        Figures bus;
        bus.add(*log.store->find("column2"), start, start + 25s);
        QCOMPARE(bus.values, 678U);
        COMPARE_NEAR(bus.mean(), 1328.05, 0.005);

        const Series& range = *log.store->find("column2");
        double squares = 0;
        for (std::size_t i = range.countUpTo(start - 1ns); i < range.countUpTo(start + 25s - 1ns); ++i)
            squares += isValue(range.values(i)[0]) ? std::pow(range.values(i)[0] - bus.mean(), 2) : 0;
        COMPARE_NEAR(std::sqrt(squares / 677), 2.04, 0.005);
    }

    // The Allan deviation depends on the order of the samples, so it shows that none was moved.
    void keepsTheOrderOfABurstyGyroscope()
    {
        REQUIRE_DATA(file, "logs/imu/mpu6050_static.csv");
        const LoadedLog log = readLog(file);
        const Series& rate = *log.store->find("gy");
        std::vector<double> angle{0};
        for (std::size_t i = 0; i < rate.size(); ++i)
            angle.push_back(angle.back() + rate.values(i)[0]);
        for (const auto& [span, expected] :
             {std::pair<std::size_t, double>(1, 0.091499), {10, 0.028853}, {100, 0.009140}}) {
            const std::size_t terms = angle.size() - 2 * span;
            double squares = 0;
            for (std::size_t i = 0; i < terms; ++i)
                squares += std::pow(angle[i + 2 * span] - 2 * angle[i + span] + angle[i], 2);
            COMPARE_NEAR(std::sqrt(squares / static_cast<double>(2 * terms)) / static_cast<double>(span),
                         expected, 5e-7);
        }
    }

    void readsTheOtherRecordings()
    {
        REQUIRE_DATA(logs, "logs");
        for (const auto& [file, channel, rows, mean] :
             {std::tuple("roadside/lidarlite_roadside.txt", "column2", 2837U, 5109.8907),
              {"imu/mpu6050_static.csv", "gx", 30000U, 4.540681},
              {"imu/xsens_static_acc.txt", "column2", 5000U, 33102.2066}}) {
            Figures figures;
            figures.add(*readLog(logs + '/' + file).store->find(channel));
            QCOMPARE(figures.rows, rows);
            COMPARE_NEAR(figures.mean(), mean, 5e-5);
        }
    }
};

SIMWRIGHT_SUITE(TablePropertiesTest)
#include "TablePropertiesTest.moc"
