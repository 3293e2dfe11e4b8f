#include "tests/bench/Blender.h"

#include "tests/support/Support.h"

#include <QProcess>
#include <QRegularExpression>

namespace marey::bench {

void timeInBlender(benchmark::State &state, const QString &script, const char *counter, const QStringList &arguments)
{
    while (state.KeepRunning()) {
        QProcess blender;
        blender.start("blender", QStringList{"--background", "--factory-startup", "--python-exit-code", "1", "--python",
                                             test::sourcePath("tests/bench/" + script), "--"} +
                                     arguments);
        blender.waitForFinished(-1);
        const QRegularExpressionMatch result =
            QRegularExpression(R"(timed (\d+) .* in (\S+) s)").match(blender.readAllStandardOutput());
        if (!result.hasMatch()) {
            state.SkipWithError(qPrintable("Blender did not run the script: " + blender.readAllStandardError()));
            break;
        }
        state.SetIterationTime(result.captured(2).toDouble());
        state.counters[counter] = {result.captured(1).toDouble(), benchmark::Counter::kIsRate};
    }
}

} // namespace marey::bench
