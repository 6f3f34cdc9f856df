#include "tests/plugins/table/TableText.h"
#include "tests/support/Files.h"
#include "tests/support/Suite.h"
#include "tests/support/host/Host.h"

#include <QDataStream>

#include <bzlib.h>
#include <random>
#include <zlib.h>
#include <zstd.h>

using namespace simwright;
using namespace simwright::testing;

namespace {

QByteArray deflated(QByteArray text, int windowBits)
{
    QByteArray packed(text.size() + 1000, 0);
    z_stream stream{};
    deflateInit2(&stream, 6, Z_DEFLATED, windowBits, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = text.size();
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = packed.size();
    deflate(&stream, Z_FINISH);
    packed.resize(static_cast<qsizetype>(stream.total_out));
    deflateEnd(&stream);
    return packed;
}

QByteArray compressed(const QString& packing, QByteArray text)
{
    if (packing == "gz")
        return deflated(text, 16 + MAX_WBITS);
    QByteArray packed(text.size() + 1000, 0);
    unsigned size = packed.size();
    if (packing == "bz2")
        BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), text.size(), 1, 0, 0);
    else
        size = ZSTD_compress(packed.data(), size, text.data(), text.size(), 3);
    return packed.left(size);
}

/// A workbook whose second sheet, "Run", has `rows`. Style 1 is a date and time, and 2 a time of day.
QByteArray workbook(const QByteArray& rows, const QByteArray& properties = {})
{
    const std::pair<QByteArray, QByteArray> parts[]{
        {"xl/workbook.xml", "<workbook xmlns:r='r'>" + properties +
                                "<sheets><sheet name='Blank' r:id='a'/><sheet name='Run' r:id='b'/>"
                                "<sheet name='More' r:id='c'/></sheets></workbook>"},
        {"xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='b' Target='worksheets/x.xml'/>"
                                       "<Relationship Id='c' Target='/xl/y.xml'/></Relationships>"},
        {"xl/styles.xml",
         "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd/mm/yyyy\\ hh:mm'/>"
         "<numFmt numFmtId='165' formatCode='0.0 &quot;days&quot;'/></numFmts><cellXfs>"
         "<xf numFmtId='165'/><xf numFmtId='164'/><xf numFmtId='21'/></cellXfs></styleSheet>"},
        {"xl/sharedStrings.xml", "<sst><si><t>time</t></si><si><r><t>range </t></r><r><t>(cm)</t></r>"
                                 "<rPh><t>x</t></rPh></si></sst>"},
        {"xl/y.xml", "<worksheet><row><c><v>1</v></c><c><v>7</v></c></row><row><c><v>2</v></c><c><v>8</v></c>"
                     "</row></worksheet>"},
        {"xl/worksheets/x.xml", "<worksheet><sheetData><row r='2'><c r='B2' t='s'><v>0</v></c>"
                                "<c r='C2' t='s'><v>1</v></c></row>" +
                                    rows + "</sheetData></worksheet>"}};
    QByteArray archive;
    QDataStream out(&archive, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    for (const auto& [name, xml] : parts) {
        const QByteArray body = deflated(xml, -MAX_WBITS);
        out << quint32{0x04034B50} << quint32{20} << quint16{8} << quint32{0}
            << quint32(crc32(0, reinterpret_cast<const Bytef*>(xml.data()), xml.size()))
            << quint32(body.size()) << quint32(xml.size()) << quint32(name.size());
        out.writeRawData((name + body).data(), static_cast<int>(name.size() + body.size()));
    }
    return archive + "PK\5\6" + QByteArray(18, 0);
}

QByteArray row(int style, const QByteArray& time, const QByteArray& value)
{
    return "<row><c r='B' s='" + QByteArray::number(style) + "'><v>" + time + "</v></c><c><f>1+1</f><v>" +
           value + "</v></c></row>";
}

} // namespace

class ContainersTest : public QObject {
    Q_OBJECT

    Scratch folder_;

    LoadedLog read(const QString& name, const QByteArray& content, const QJsonObject& options = {}) const
    {
        return readLog(folder_.write(name, content), options);
    }

    /// Wherever it is cut, the file gives the first of its samples and says so.
    void checkCuts(const QString& name, const QByteArray& whole)
    {
        const QString all = samplesOf(read(name, whole)) + ' ';
        std::mt19937 random(5);
        for (int round = 0; round < 8; ++round) {
            const LoadedLog log = read(name, whole.chopped(1 + random() % (whole.size() / 3)));
            QVERIFY(all.startsWith(samplesOf(log) + ' '));
            VERIFY_CONTAINS(warningsOf(log), "cut off");
        }
    }

private slots:
    void compressionChangesNothing()
    {
        for (const QString packing : {"gz", "bz2", "zst"}) {
            for (const QByteArray text :
                 {"t;range (cm)\r\n0,5;12\r\n1,5;13\r\n", "{\"t\":1,\"a\":2}\n{\"t\":2,\"a\":3}\n",
                  "$GPGLL,5251.0093,N,00518.8170,E,094736,A,A*43\n",
                  "ODOM 1 2 0.5 0 0 0 10.0 host 0.1\nODOM 2 2 0.5 0 0 0 11.0 host 1.1\n"}) {
                const LoadedLog plain = read("a.log", text);
                // Two streams in a row, as a logger that appends writes them.
                const LoadedLog log = read("a.log." + packing, compressed(packing, text.left(9)) +
                                                                   compressed(packing, text.mid(9)));
                QCOMPARE(log.reader, plain.reader);
                QCOMPARE(samplesOf(log), samplesOf(plain));
                QCOMPARE(warningsOf(log), warningsOf(plain));
            }
        }
    }

    void errorsNameTheUsersFile()
    {
        VERIFY_CONTAINS(inputErrorOf([&] { read("b.gz", compressed("gz", "only words\n")); }),
                        folder_.path("b.gz"));
        VERIFY_CONTAINS(inputErrorOf([&] { read("b.gz", compressed("gz", "1,2\n").left(11)); }), "cut off");
        VERIFY_CONTAINS(inputErrorOf([&] {
                            read("b.xlsx", workbook({}), {{"sheet", "Run"}});
                        }),
                        folder_.path("b.xlsx"));
    }

    void cutFilesGiveWhatIsWhole()
    {
        std::mt19937 random(3);
        QByteArray text = "t,range\n";
        QByteArray rows;
        for (int i = 0; i < 25'000; ++i) {
            const QByteArray value =
                QByteArray::number(1 + static_cast<double>(random() % 90'000) / 100, 'f', 2);
            text += QByteArray::number(i) + ',' + value + '\n';
            rows += i < 2000 ? row(0, QByteArray::number(i), value) : QByteArray();
        }
        for (const QString packing : {"gz", "bz2", "zst"})
            checkCuts("cut." + packing, compressed(packing, text));
        checkCuts("cut.xlsx", workbook(rows));
    }

    void damageIsNeverSilent()
    {
        const QByteArray files[]{workbook(row(0, "1", "12") + row(0, "2", "13")),
                                 compressed("gz", "t,a\n1,12\n2,13\n"),
                                 compressed("bz2", "t,a\n1,12\n2,13\n")};
        std::mt19937 random(9);
        for (const QByteArray& whole : files) {
            const QString expected = samplesOf(read("d", whole));
            for (int round = 0; round < 100; ++round) {
                QByteArray bytes = whole;
                bytes[bytes.size() - 1 - random() % std::min<qsizetype>(bytes.size() - 10, 120)] ^=
                    1 << random() % 8;
                inputErrorOf([&] {
                    const LoadedLog log = read("d", bytes);
                    QVERIFY(samplesOf(log) == expected || warningsOf(log).contains("damaged"));
                });
            }
        }
    }

    void readsSheets()
    {
        const QByteArray book =
            workbook(row(0, "0.5", "1.234") + row(0, "note", "") + row(0, "1.5", "2.5E-2"));
        const LoadedLog log = read("a.xlsx", book);
        QCOMPARE(samplesOf(log), "range (cm): 0.5=1.234 1.5=0.025");
        QCOMPARE(log.skippedLines, std::vector<qint64>{4});
        VERIFY_CONTAINS(warningsOf(log), "another: More");
        QCOMPARE(read("a.xlsx", workbook({})).detected["sheet"].toString(), "More");
        for (const char* sheet : {"more", "3"})
            QCOMPARE(samplesOf(read("a.xlsx", book, {{"sheet", sheet}})), "column2: 1=7 2=8");
        VERIFY_CONTAINS(inputErrorOf([&] { read("a.xlsx", book, {{"sheet", "4"}}); }), "Blank, Run, More");
    }

    void keepsTheSpaceThatPartsThousands()
    {
        const QByteArray typed =
            "<row><c r='B'><v>2</v></c><c t='inlineStr'><is><t>1\u00A0250</t></is></c></row>";
        QCOMPARE(samplesOf(read("a.xlsx", workbook(row(0, "1", "9") + typed))), "range (cm): 1=9 2=1250");
    }

    void readsDates()
    {
        // Day 25569 is 1 January 1970, and the other calendar starts 1462 days later.
        QCOMPARE(
            samplesOf(read("a.xlsx", workbook(row(1, "45569", "1") + row(1, "45569.500002893517", "2")))),
            "range (cm): 1728000000=1 1728043200.25=2");
        QCOMPARE(samplesOf(read("a.xlsx", workbook(row(1, "44107", "1") + row(1, "44107.5", "2"),
                                                   "<workbookPr date1904='1'/>"))),
                 "range (cm): 1728000000=1 1728043200=2");
        QCOMPARE(samplesOf(read("a.xlsx", workbook(row(2, "0.875", "1") + row(2, "1.125", "2")))),
                 "range (cm): 75600=1 97200=2");
    }
};

SIMWRIGHT_SUITE(ContainersTest)
#include "ContainersTest.moc"
