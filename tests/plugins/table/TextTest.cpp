#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <simwright/Text.h>

#include <QStringEncoder>

using namespace simwright;
using namespace simwright::testing;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void decodesWindows1252() { QCOMPARE(decodeText("5 \x80 \xB5m\r\n\x9F\r"), "5 € µm\nŸ\n"); }

    void dropsACharacterThatIsCutOff() { QCOMPARE(decodeText(QByteArray("µ€").chopped(1)), "µ"); }

    void refusesWhatIsNoFile()
    {
        const Scratch scratch;
        VERIFY_CONTAINS(inputErrorOf([&] { readTextFile(scratch.path("none")); }), "no such file");
        VERIFY_CONTAINS(inputErrorOf([&] { readTextFile(scratch.path()); }), "folder");
    }

    void streamsLinesAcrossItsBuffers()
    {

        const QString line = "€😀abc";
        constexpr int count = 200'000;
        const QString text = (line + "xy\r\n" + line + "\r\n").repeated(count / 2);
        const Scratch scratch;
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE}) {
            LineReader lines(scratch.write("a", QStringEncoder(encoding)(text)));
            while (const std::optional<std::string_view> read = lines.next())
                QCOMPARE(fieldText(*read), line + (lines.lineNumber() % 2 == 1 ? "xy" : ""));
            QCOMPARE(lines.lineNumber(), count);
            QCOMPARE(lines.shareDone(), 1.0);
        }
    }

    void joinsOnlyTheLinesOfAQuotedField()
    {
        const Scratch scratch;
        LineReader lines(scratch.write("a", "1,\"a\nb\"\n2,\"stray\n3,\"c\""));
        QVERIFY(lines.nextRecord() == "1,\"a\nb\"");
        QVERIFY(lines.nextRecord() == "2,\"stray");
        QCOMPARE(lines.lineNumber(), 3);
        QVERIFY(lines.nextRecord() == "3,\"c\"");
        QVERIFY(!lines.lineEnded());
    }

    void parsesNothingButANumber()
    {
        QCOMPARE(parseNumber(" +1.5e3 "), 1500.0);
        for (const char* text : {"", "+", "+-1", "1,5", "1 m"})
            QVERIFY2(!parseNumber(text), text);
    }
};

SIMWRIGHT_SUITE(TextTest)
#include "TextTest.moc"
