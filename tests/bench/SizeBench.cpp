// How the commands grow with a take's length and with the number of characters.
#include "model/edit/nodes/Merge.h"
#include "model/io/Files.h"
#include "tests/bench/Files.h"
#include "tests/bench/Target.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

namespace marey::bench {

namespace {

/// Runs the program to its end, and returns its peak memory in bytes.
double runMarey(benchmark::State &state, const QStringList &arguments)
{
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start("time", QStringList{"-f", "%M", "-o", scratch("peak"), test::buildPath("marey")} + arguments);
    if (test::exitStatusOf(process) != 0)
        state.SkipWithError("marey failed");
    return 1024 * test::readFile(scratch("peak")).trimmed().toDouble();
}

/// Half an hour at 120 Hz. Its counter is the peak memory over the eight bytes a sample that its clip needs.
void memory(benchmark::State &state, const QString &command)
{
    static const QString path = writeTake(216'000);
    static const double clipBytes = [] {
        Progress progress;
        return 8.0 *
               static_cast<double>(io::readScene(path, test::catalog(), {}, progress)->clips().front()->sampleCount());
    }();
    QStringList arguments{command, path};
    if (command == u"convert" || command == u"fix")
        arguments << scratch("written/long.bvh") << "--force";
    QDir().mkpath(scratch("written"));
    for ([[maybe_unused]] const auto iteration : state)
        state.counters["clips"] = runMarey(state, arguments) / clipBytes;
}

void crowd(benchmark::State &state, const QString &command)
{
    Progress progress;
    const QByteArray text = test::SmplClip{.fps = 30, .seconds = 3, .skate = 0.15}.bvh();
    const scene::Scene one = *io::readScene(test::writeFile(scratch("one.bvh"), text), test::catalog(), {}, progress);
    scene::Scene all;
    for (int count = 0; count < state.range(); ++count)
        all = edit::merge(all, test::catalog(), one)->scene;
    QStringList arguments{command, scratch("crowd.anim")};
    if (!io::writeScene(all, test::catalog(), arguments[1], progress))
        state.SkipWithError("cannot write the crowd");
    if (command != u"check")
        arguments << scratch("worked.anim") << "--force";
    for ([[maybe_unused]] const auto iteration : state)
        runMarey(state, arguments);
}

const bool hasSizeTargets = [] {
    for (const auto &[command, clips] : {std::pair{"info", 1.45}, {"convert", 3.5}, {"check", 3.75}, {"fix", 5.5}}) {
        const std::string name = std::string("memory/") + command;
        benchmark::RegisterBenchmark(name.c_str(), memory, QString(command))
            ->Iterations(1)
            ->UseRealTime()
            ->Unit(benchmark::kSecond);
        addTargets(
            {{std::string("Peak memory against the clip's own: ") + command, name, "", Bound::AtMost, clips, "clips"}});
    }
    for (const char *command : {"check", "fix", "reduce"}) {
        const std::string name = std::string("characters/") + command;
        benchmark::RegisterBenchmark(name.c_str(), crowd, QString(command))
            ->Arg(20)
            ->Arg(200)
            ->Iterations(1)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
        addTargets(
            {{std::string("200 characters against 20: ") + command, name + "/200", name + "/20", Bound::AtMost, 13}});
    }
    return true;
}();

} // namespace

} // namespace marey::bench
