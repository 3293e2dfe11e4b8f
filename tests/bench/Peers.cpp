#include "tests/bench/Peers.h"

#include "tests/support/Support.h"

#include <QProcess>
#include <QRegularExpression>

namespace marey::bench {

void timeInPeer(benchmark::State &state, const QString &program, const QStringList &arguments, const char *counter)
{
    while (state.KeepRunning()) {
        QProcess peer;
        peer.start(program, arguments);
        peer.waitForFinished(-1);
        const QRegularExpressionMatch result =
            QRegularExpression(R"(timed (\d+) .* in (\S+) s)").match(peer.readAllStandardOutput());
        if (!result.hasMatch()) {
            state.SkipWithError(qPrintable(program + " did not run the script: " + peer.readAllStandardError()));
            break;
        }
        state.SetIterationTime(result.captured(2).toDouble());
        state.counters[counter] = {result.captured(1).toDouble(), benchmark::Counter::kIsRate};
    }
}

void timeInBlender(benchmark::State &state, const QString &script, const char *counter, const QStringList &arguments)
{
    timeInPeer(state, "blender",
               QStringList{"--background", "--factory-startup", "--python-exit-code", "1", "--python",
                           test::sourcePath("tests/bench/" + script), "--"} +
                   arguments,
               counter);
}

} // namespace marey::bench
