#include "tests/support/Suite.h"

#include <QTemporaryDir>

namespace simwright::testing {
namespace {

std::vector<std::function<std::unique_ptr<QObject>()>>& suites()
{
    static std::vector<std::function<std::unique_ptr<QObject>()>> all;
    return all;
}

} // namespace

bool registerSuite(std::function<std::unique_ptr<QObject>()> make)
{
    suites().push_back(std::move(make));
    return true;
}

int runSuites(QStringList arguments)
{
    // Keeps the user's own settings and plugins out of the tests, and the tests' out of the user's folders.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
        qputenv(variable, home.filePath(variable).toLocal8Bit());
    qunsetenv("SIMWRIGHT_PLUGIN_PATH");

    const QString only =
        arguments.size() > 1 && !arguments[1].startsWith('-') ? arguments.takeAt(1) : QString();
    int ran = 0;
    int failed = 0;
    for (const auto& make : suites()) {
        const std::unique_ptr<QObject> suite = make();
        if (!only.isEmpty() && QString(suite->metaObject()->className()).section("::", -1) != only)
            continue;
        ++ran;
        failed += QTest::qExec(suite.get(), arguments);
    }
    return ran == 0 || failed > 0 ? 1 : 0;
}

} // namespace simwright::testing
