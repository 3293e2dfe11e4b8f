#include "tests/bench/Target.h"
#include "tests/support/Support.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

namespace marey::bench {

using namespace test;

namespace {

QString scratch(const QString &name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

/// As large as the real take: 2,752 frames of 31 joints, in five chains from the root.
QByteArray madeTake()
{
    constexpr int frames = 2752;
    QByteArray text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                      "CHANNELS 6 Xposition Yposition Zposition Zrotation Yrotation Xrotation\n";
    for (int chain = 0; chain < 5; ++chain) {
        const QByteArray offset = "OFFSET " + QByteArray::number(chain - 2) + (chain % 2 ? " -14" : " 12") + " 0\n";
        for (int joint = 0; joint < 6; ++joint) {
            text += "JOINT joint" + QByteArray::number(chain * 6 + joint) + "\n{\n" + offset +
                    "CHANNELS 3 Zrotation Yrotation Xrotation\n";
        }
        text += "End Site\n{\n" + offset + QByteArray("}\n").repeated(7);
    }
    text += "}\nMOTION\nFrames: " + QByteArray::number(frames) + "\nFrame Time: .0083333\n";
    for (int frame = 0; frame < frames; ++frame) {
        for (int channel = 0; channel < 96; ++channel)
            text += QByteArray::number(20 * std::sin(frame / 20.0 + channel), 'f', 4) + (channel < 95 ? ' ' : '\n');
    }
    return text;
}

const QString &take()
{
    static const QString real = testDataPath("mocap/bvh/cgspeed_mb_01_01.bvh");
    static const QString path = QFileInfo::exists(real) ? real : writeFile(scratch("take.bvh"), madeTake());
    return path;
}

/// From its start to its exit.
void timeProcess(benchmark::State &state, const QString &program, const QStringList &arguments)
{
    while (state.KeepRunning()) {
        QProcess process;
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setStandardErrorFile(QProcess::nullDevice());
        process.start(program, arguments);
        if (!process.waitForFinished() || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
            state.SkipWithError(qPrintable(program + " is missing, or failed"));
    }
}

void mareyInfo(benchmark::State &state)
{
    timeProcess(state, buildPath("marey"), {"info", take()});
}

void assimpInfo(benchmark::State &state)
{
    timeProcess(state, "assimp", {"info", take(), "-r"});
}

void mareyConvert(benchmark::State &state)
{
    timeProcess(state, buildPath("marey"), {"convert", take(), scratch("marey.glb")});
}

void assimpExport(benchmark::State &state)
{
    timeProcess(state, "assimp", {"export", take(), scratch("assimp.glb"), "-fglb2"});
}

void asProcess(benchmark::internal::Benchmark *run)
{
    run->UseRealTime()->Iterations(20)->Unit(benchmark::kMillisecond);
}

BENCHMARK(mareyInfo)->Apply(asProcess);
BENCHMARK(assimpInfo)->Apply(asProcess);
BENCHMARK(mareyConvert)->Apply(asProcess);
BENCHMARK(assimpExport)->Apply(asProcess);

const bool registered = addTargets({
    {"Reading a BVH, as a whole process: marey info against assimp info", "mareyInfo", "assimpInfo", Bound::AtMost,
     0.5},
    {"BVH to .glb, as a whole process: marey convert against assimp export", "mareyConvert", "assimpExport",
     Bound::AtMost, 0.5},
});

} // namespace

} // namespace marey::bench
