#include "TableCases.h"
#include "TableText.h"

#include "tests/support/Files.h"
#include "tests/support/Suite.h"

using namespace simwright;
using namespace simwright::testing;

class TableFormsTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data() { addForms(); }

    void reads()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, samples);
        QFETCH(QString, warning);
        QFETCH(QByteArray, options);
        LoadedLog log;
        QCOMPARE(inputErrorOf([&] { log = readTable(content, parseObject(options)); }), QString());
        QCOMPARE(samplesOf(log), samples);
        if (warning.isEmpty())
            QCOMPARE(warningsOf(log), QString());
        VERIFY_CONTAINS(warningsOf(log), warning);

        QJsonObject settled = parseObject(options);
        for (const QString& key : log.detected.keys())
            settled[key] = log.detected[key];
        QCOMPARE(samplesOf(readTable(content, settled)), samples);
    }

    void refuses_data() { addRefusals(); }

    void refuses()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        QFETCH(QByteArray, options);
        VERIFY_CONTAINS(inputErrorOf([&] { readTable(content, parseObject(options)); }), message);
    }

    void heedsWhatComesFarDown_data() { addLongTables(); }

    void heedsWhatComesFarDown()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, ending);
        QCOMPARE(samplesOf(readTable(content)).right(ending.size()), ending);
    }
};

SIMWRIGHT_SUITE(TableFormsTest)
#include "TableFormsTest.moc"
