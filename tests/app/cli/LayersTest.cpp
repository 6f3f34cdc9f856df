#include "tests/support/Files.h"
#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace simwright::testing;

namespace {

/// "file: text" for each match in the sources under the folders.
QStringList matchesIn(const QStringList& folders, const QString& pattern)
{
    const QRegularExpression expression(pattern, QRegularExpression::CaseInsensitiveOption);
    QStringList found;
    for (const QString& folder : folders) {
        QDirIterator files(sourcePath(folder), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
        if (!files.hasNext())
            found.append(folder + " has no sources");
        while (files.hasNext()) {
            if (const auto match = expression.match(QString::fromUtf8(contentsOf(files.next())));
                match.hasMatch())
                found.append(files.filePath() + ": " + match.captured());
        }
    }
    return found;
}

} // namespace

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void theHostNamesNoWorldOrSensor()
    {
        QStringList names;
        for (const char* kind : {"plugins/worlds", "plugins/sensors"})
            names += QDir(sourcePath(kind)).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        QVERIFY(names.contains("rig"));
        QCOMPARE(matchesIn({"app", "core"}, "\\b(" + names.join('|') + ")\\b"), QStringList());
    }

    void includesPointOneWay()
    {
        QCOMPARE(matchesIn({"plugins", "examples", "core/sdk"}, "#include .[./]*(core|app)/.*"),
                 QStringList());
        QCOMPARE(matchesIn({"core"}, "#include .[./]*(app|plugins)/.*"), QStringList());
        QCOMPARE(matchesIn({"app"}, "#include .[./]*plugins/.*"), QStringList());
    }

    void pluginsAndTheCommandLineLinkNoWindowLibrary()
    {
        QStringList binaries{buildPath("bin/simwright-cli")};
        for (const QFileInfo& plugin : QDir(buildPath("lib/simwright/plugins")).entryInfoList({"*.so"}))
            binaries.append(plugin.filePath());
        QVERIFY(binaries.size() > 5);
        for (const QString& binary : binaries) {
            const QString libraries = runProgram("ldd", {binary}).out;
            VERIFY_CONTAINS(libraries, "libQt6Core");
            QVERIFY2(!libraries.contains(QRegularExpression("Qt6(Gui|Widgets|3D)|QCustomPlot")),
                     qPrintable(binary));
        }
    }
};

SIMWRIGHT_SUITE(LayersTest)
#include "LayersTest.moc"
