#include "tests/support/Suite.h"

#include <QApplication>

int main(int argc, char** argv)
{
    // The tests run under Xvfb even on a Wayland desktop.
    qputenv("QT_QPA_PLATFORM", "xcb");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Simwright");
    return simwright::testing::runSuites(QApplication::arguments());
}
