#include "model/io/csv/Particles.h"

#include "app/cli/Table.h"

namespace marey::cli {

using namespace scene;

namespace {

Status particles(const Invocation &call)
{
    bool isNumber = false;
    const double time = call.parser.value("at").toDouble(&isNumber);
    if (!isNumber || !(time >= 0) || std::isinf(time))
        return wrongUsage("--at needs the time, in seconds from 0 up", call.command);
    return exportTable(
        call, [&](const Scene &scene, const io::csv::Options &, QIODevice &device, Progress &progress) -> Result<> {
            // Past the end is allowed, but not so far that it would never finish.
            const double latest = std::max(scene.timing().length, 86'400.0);
            if (time > latest)
                return Diagnostic{
                    QString("%1 s is too far past the animation's end, at %2 s").arg(time).arg(scene.timing().length)};
            return io::csv::writeParticles(scene, call.catalog, time, device, progress);
        });
}

} // namespace

Command particlesCommand()
{
    return {"particles",
            "Writes the particles that are alive at one time",
            {inputOperand(), tableOperand()},
            QList{QCommandLineOption("at", "The time, in seconds.", "SECONDS"), forceOption()} + inputOptions(),
            particles};
}

} // namespace marey::cli
