#pragma once

#include <QProcess>
#include <QTest>

/// Runs the event loop until the condition holds, and fails the test if it never does.
#define VERIFY_SOON(...) QVERIFY2(marey::test::waitUntil([&] { return static_cast<bool>(__VA_ARGS__); }), #__VA_ARGS__)

/// Runs the event loop until the values are equal, and fails the test, showing both, if they never are.
#define COMPARE_SOON(actual, expected)                                                                                 \
    do {                                                                                                               \
        marey::test::waitUntil([&] { return (actual) == (expected); });                                                \
        QCOMPARE(actual, expected);                                                                                    \
    } while (false)

namespace marey::test {

/// The one deadline of the tests, in milliseconds. It is there to end a hang, so it is far beyond what any wait takes
/// on a slow and busy machine; Qt's own defaults are not.
inline constexpr int patience = 180'000;

/// Runs the event loop until the condition holds. False if patience ran out.
bool waitUntil(const std::function<bool()> &condition);

/// Waits for the process to end. Returns its status, or -1 if it was killed or hung.
int exitStatusOf(QProcess &process);

/// Lets pending layouts, and the display's answers to them, take effect.
void flushEvents();

} // namespace marey::test
