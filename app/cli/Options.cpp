#include "app/cli/Options.h"

#include "model/humanoid/Units.h"
#include "model/io/Encoding.h"

namespace marey::cli {

using namespace scene;

namespace {

std::optional<double> numberIn(const QString &text, Interval valid)
{
    bool ok = false;
    const double number = text.toDouble(&ok);
    return ok && valid.contains(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> metresPer(const QString &unit)
{
    for (const animation::NamedUnit &named : animation::namedUnits) {
        if (unit.toLower() == named.name)
            return named.metres;
    }
    return numberIn(unit, io::validUnit);
}

std::optional<FrameRange> rangeOf(const QString &text)
{
    bool firstOk = false;
    bool lastOk = false;
    const FrameRange range{text.section(':', 0, 0).toInt(&firstOk), text.section(':', 1).toInt(&lastOk)};
    const bool ok = firstOk && lastOk && range.first >= 0 && range.first <= range.last;
    return ok ? std::optional(range) : std::nullopt;
}

Diagnostic mistake(const QCommandLineParser &parser, const QString &option, const QString &wanted)
{
    return {QString("--%1 must be %2, not \"%3\"").arg(option, wanted, parser.value(option))};
}

QString aRate()
{
    return QString("a number from %1 to %2").arg(validFps.min).arg(validFps.max);
}

} // namespace

QList<QCommandLineOption> readingOptions()
{
    return {
        {"skeleton",
         "An AMC's skeleton. Default: the ASF beside it with the same name, else the same subject, else the only one.",
         "FILE.asf"},
        {"unit",
         "The capture's unit: m, dm, cm, mm, in, cmu, or a number of metres. Default: as an ASF says, "
         "or guessed from the body's size.",
         "UNIT"},
        {"up", "The capture's up axis. Default: guessed.", upAxisNames().join('|')},
        {"source-fps", "The rate that the capture was recorded at. Default: as the file says, or 120.", "N"},
        {"encoding", "The input's text encoding, such as shift_jis, gbk or windows-1251. Default: guessed.", "NAME"},
    };
}

QList<QCommandLineOption> inputOptions()
{
    return readingOptions() << QCommandLineOption("clip", "Plays this clip of the file, in place of its strips.",
                                                  "NAME");
}

Result<io::ReadOptions> readOptions(const QCommandLineParser &parser)
{
    io::ReadOptions options{.skeleton = parser.value("skeleton"), .encoding = parser.value("encoding")};
    if (parser.isSet("encoding") && !io::isKnownEncoding(options.encoding))
        return mistake(parser, "encoding", "the name of one, such as utf-8, shift_jis, gbk or windows-1251");
    if (parser.isSet("unit")) {
        options.unit = metresPer(parser.value("unit"));
        if (!options.unit)
            return mistake(parser, "unit", "m, dm, cm, mm, in, cmu or a number of metres above zero");
    }
    if (parser.isSet("up")) {
        options.up = upAxisNamed(parser.value("up").toLower());
        if (!options.up)
            return mistake(parser, "up", "y, z, -y or -z");
    }
    if (parser.isSet("source-fps")) {
        options.sourceFps = numberIn(parser.value("source-fps"), validFps);
        if (!options.sourceFps)
            return mistake(parser, "source-fps", aRate());
    }
    return options;
}

QList<QCommandLineOption> samplingOptions()
{
    return {
        {"fps", "Resamples the output to N frames a second.", "N"},
        {"frames", "Keeps frames A to B, both included, counted from 0 at the output's rate.", "A:B"},
    };
}

Result<Sampling> sampling(const QCommandLineParser &parser)
{
    const QStringList given = parser.optionNames();
    Sampling chosen;
    if (given.contains("fps")) {
        chosen.fps = numberIn(parser.value("fps"), validFps);
        if (!chosen.fps)
            return mistake(parser, "fps", aRate());
    }
    if (given.contains("frames")) {
        chosen.frames = rangeOf(parser.value("frames"));
        if (!chosen.frames)
            return mistake(parser, "frames", "a first and a last frame, such as 0:120");
    }
    return chosen;
}

QCommandLineOption rootOption()
{
    return {
        "root",
        "Travel stays on the hips (the default); or goes with the heading to a joint on the ground; or is taken out.",
        "hips|ground|none"};
}

Result<animation::Root> rootOf(const QCommandLineParser &parser)
{
    const qsizetype index =
        parser.isSet("root") ? QStringList{"hips", "ground", "none"}.indexOf(parser.value("root").toLower()) : 0;
    if (index < 0)
        return mistake(parser, "root", "hips, ground or none");
    return static_cast<animation::Root>(index);
}

} // namespace marey::cli
