#include "tests/support/Waiting.h"

#include <QGuiApplication>

namespace marey::test {

bool waitUntil(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, patience);
}

int exitStatusOf(QProcess &process)
{
    process.waitForFinished(patience);
    const bool ended = process.state() == QProcess::NotRunning && process.error() != QProcess::FailedToStart &&
                       process.exitStatus() == QProcess::NormalExit;
    return ended ? process.exitCode() : -1;
}

void flushEvents()
{
    // A layout request climbs one level of widgets in each round.
    constexpr int deepestNesting = 10;
    for (int round = 0; round < deepestNesting; ++round)
        QGuiApplication::sync();
}

} // namespace marey::test
