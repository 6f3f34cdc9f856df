#pragma once

#include <QObject>
#include <QTest>

#include <cmath>
#include <functional>
#include <memory>

namespace simwright::testing {

bool registerSuite(std::function<std::unique_ptr<QObject>()> make);

/// Runs every registered class, or only the one that the first argument names. The rest go to Qt Test.
int runSuites(QStringList arguments);

} // namespace simwright::testing

/// Adds a Qt Test class to its folder's executable.
#define SIMWRIGHT_SUITE(Class)                                                                               \
    [[maybe_unused]] static const bool registered##Class =                                                   \
        simwright::testing::registerSuite([] { return std::make_unique<Class>(); });

#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    do {                                                                                                     \
        const double actual_ = (actual);                                                                     \
        const double expected_ = (expected);                                                                 \
        QVERIFY2(std::abs(actual_ - expected_) <= (tolerance),                                               \
                 qPrintable(QString::asprintf("%s is %.12g, not %.12g", #actual, actual_, expected_)));      \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString& text_ = (text);                                                                       \
        QVERIFY2(text_.contains(part), qPrintable("got: " + text_));                                         \
    } while (false)
