#include "model/edit/clips/Reduce.h"

#include "app/cli/Batch.h"
#include "app/cli/Meter.h"
#include "model/edit/clips/Characters.h"
#include "model/eval/characters/Binding.h"
#include "model/io/CurveTypes.h"

namespace marey::cli {

using namespace scene;

namespace {

/// Metres. A bare number is in millimetres.
std::optional<double> toleranceOf(QString text)
{
    text = text.trimmed().toLower();
    double perMetre = 1000;
    for (const auto &[suffix, count] : {std::pair("mm", 1000), {"cm", 100}, {"m", 1}}) {
        if (text.endsWith(suffix)) {
            text.chop(qsizetype(qstrlen(suffix)));
            perMetre = count;
            break;
        }
    }
    bool ok = false;
    const double metres = text.toDouble(&ok) / perMetre;
    return ok && edit::validTolerance.contains(metres) ? std::optional(metres) : std::nullopt;
}

QString describe(const edit::ReduceEdit &made)
{
    if (made.joint.isEmpty() && made.keys == 0)
        return "left as it is, since it has no motion to reduce";
    if (made.joint.isEmpty())
        return QString("left as it is, since its %1 keys cannot be made fewer").arg(made.keys);
    return QString("%1 keys on %2 curves%3; the worst error is %4 mm, at %5 in frame %6")
        .arg(made.keys)
        .arg(made.curves)
        .arg(made.keysBefore > 0 ? QString(", from %1 keys and samples").arg(made.keysBefore) : QString())
        .arg(made.error * 1000, 0, 'f', 3)
        .arg(made.joint, QString::number(made.frame));
}

Status reduce(const Invocation &call, double tolerance)
{
    std::optional<Scene> scene = call.readSampled();
    if (!scene || report(io::requireLooks(*scene, call.catalog), call.input()) != Status::Done)
        return Status::Failed;
    std::vector<int> characters = scene::charactersOf(*scene);
    std::erase_if(characters, [&](int index) { return !edit::findCharacter(*scene, scene->node(index).id); });
    if (characters.empty())
        return fail({"there is no character with joints to reduce"}, call.input());
    for (const int index : characters) {
        Meter progress("reducing");
        const Result<edit::ReduceEdit> made =
            edit::reduceMotion(*scene, call.catalog, scene->node(index).id, tolerance, progress);
        if (report(made, call.input()) != Status::Done)
            return Status::Failed;
        note({.cause = describe(*made),
              .file = call.input(),
              .place = characters.size() > 1 ? scene->node(index).name : QString()});
        scene = made->scene;
    }
    return call.writeScene(*scene);
}

Status reduceEach(const Invocation &call)
{
    const QString given = call.parser.value("tolerance");
    const std::optional<double> tolerance =
        call.parser.isSet("tolerance") ? toleranceOf(given) : edit::defaultTolerance;
    if (!tolerance) {
        return wrongUsage(
            QString("--tolerance must be a length from 0.01mm to 1m, such as 10mm, 1cm or 0.01m, not \"%1\"")
                .arg(given),
            call.command);
    }
    return writeEach(call, "reduced", [&](const Invocation &own) { return reduce(own, *tolerance); });
}

} // namespace

Command reduceCommand()
{
    const QCommandLineOption tolerance("tolerance",
                                       "How far anything within 10 cm of a bone may move: 10mm, 1cm, 0.01m, or a "
                                       "number of millimetres. Default: 10mm.",
                                       "LENGTH");
    return {"reduce", "Turns each character's motion into few keys that can be edited", batchOperands(),
            QList{tolerance} + outputOptions() + samplingOptions() + inputOptions(), reduceEach};
}

} // namespace marey::cli
