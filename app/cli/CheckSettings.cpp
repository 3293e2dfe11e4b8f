#include "app/cli/CheckSettings.h"

#include "app/cli/Meter.h"
#include "model/eval/characters/Binding.h"
#include "model/humanoid/Units.h"
#include "model/io/csv/Labels.h"

namespace marey::cli {

using namespace scene;
using animation::repair::allKinds;

namespace {

QString kindNames()
{
    QStringList names;
    for (const eval::FaultKind kind : allKinds)
        names << nameOf(kind);
    return names.join(", ");
}

QStringList listed(const QCommandLineParser &parser, const QString &option)
{
    return parser.isSet(option) ? parser.values(option).join(',').toLower().remove(' ').split(',') : QStringList();
}

std::optional<double> finiteNumber(const QString &text)
{
    bool ok = false;
    const double number = text.toDouble(&ok);
    return ok && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> metresIn(const QString &text)
{
    for (const animation::NamedUnit &unit : animation::namedUnits) {
        const QString name(unit.name);
        if (const auto number = text.endsWith(name) ? finiteNumber(text.chopped(name.size())) : std::nullopt)
            return *number * unit.metres;
    }
    return finiteNumber(text);
}

} // namespace

QList<QCommandLineOption> checkOptions()
{
    return {
        {"only", "Only these kinds of fault: " + kindNames() + '.', "KIND,..."},
        {"floor", "The floor's height, in metres or with a unit, such as 2cm. Default: 0.", "HEIGHT"},
        {"threshold",
         "The least size that is a fault. Millimetres, for an adult: slide=25, penetration=10, floating=25. Degrees: "
         "spike=5, jitter=0.4, limit=1, seam=3.",
         "KIND=SIZE,..."},
        {"cutoff", "The cutoff in hertz with which fix smooths jitter. Default: chosen for each joint.", "HZ"},
        {"loop", "The motion is meant as a loop. Default: only if it evidently is."},
        {"flat", "The ground has no ramp, so any slope is an error. Default: only if the body leans with it."},
        {"json", "Prints JSON, for scripts."},
        {"report", "Writes a table with a row for each file.", "OUT.csv"},
    };
}

Result<CheckSettings> checkSettingsOf(const Invocation &call)
{
    const QCommandLineParser &parser = call.parser;
    CheckSettings chosen;
    const QStringList only = listed(parser, "only");
    for (const QString &name : only) {
        if (!animation::repair::kindNamed(name))
            return Diagnostic{QString("--only takes %1, not \"%2\"").arg(kindNames(), name)};
    }
    std::ranges::copy_if(allKinds, std::back_inserter(chosen.kinds),
                         [&](eval::FaultKind kind) { return only.isEmpty() || only.contains(nameOf(kind)); });

    for (const QString &setting : listed(parser, "threshold")) {
        const std::optional<eval::FaultKind> kind = animation::repair::kindNamed(setting.section('=', 0, 0));
        double *threshold = kind ? chosen.options.threshold(*kind) : nullptr;
        const double size = finiteNumber(setting.section('=', 1)).value_or(0);
        if (!threshold || size <= 0)
            return Diagnostic{
                QString("--threshold must be a kind that has one and a size above zero, such as slide=30, not \"%1\"")
                    .arg(setting)};
        *threshold = size;
    }
    if (parser.isSet("floor")) {
        const std::optional<double> floor = metresIn(parser.value("floor").toLower());
        if (!floor || std::abs(*floor) > 1e6)
            return Diagnostic{
                QString("--floor must be a height, such as 0.02 or 2cm, not \"%1\"").arg(parser.value("floor"))};
        chosen.options.floor = *floor;
    }
    if (parser.isSet("cutoff")) {
        chosen.options.cutoff = finiteNumber(parser.value("cutoff").toLower().remove("hz"));
        if (chosen.options.cutoff.value_or(0) < 0.01)
            return Diagnostic{
                QString("--cutoff must be a number of hertz from 0.01 up, not \"%1\"").arg(parser.value("cutoff"))};
    }
    if (parser.optionNames().contains("max-move")) {
        chosen.options.maxMove = metresIn(parser.value("max-move").toLower().remove(' ')).value_or(0);
        if (chosen.options.maxMove <= 0)
            return Diagnostic{QString("--max-move must be a length above zero, such as 0.15 or 15cm, not \"%1\"")
                                  .arg(parser.value("max-move"))};
    }
    if (parser.value("report") == "-" && parser.isSet("json"))
        return Diagnostic{"--json and --report - cannot share the standard output"};
    chosen.options.isFlat = parser.isSet("flat");
    chosen.options.isLoop = parser.isSet("loop");
    return chosen;
}

std::vector<NodeId> figuresOf(const Scene &scene, const Catalog &catalog)
{
    std::vector<NodeId> ids;
    for (const int index : scene::charactersOf(scene)) {
        if (!eval::Binding(scene, catalog, index).skeleton().empty())
            ids.push_back(scene.node(index).id);
    }
    return ids;
}

Result<eval::CheckReport> checkAll(const Scene &scene, const Catalog &catalog, const CheckSettings &settings)
{
    eval::CheckReport all;
    std::vector<eval::Finding> flips;
    const io::csv::Labels labels(scene);
    const std::vector<NodeId> figures = figuresOf(scene, catalog);
    all.lacksLegs = figures.empty();
    for (const NodeId &character : figures) {
        Meter progress("checking");
        Result<eval::CheckReport> own = eval::check(scene, catalog, character, settings.options, progress);
        if (!own)
            return own;
        all.lacksLegs = all.lacksLegs || own->lacksLegs;
        all.ramp = std::max(all.ramp, own->ramp);
        std::ranges::move(own->touches, std::back_inserter(all.touches));
        for (eval::Finding &finding : own->findings) {
            finding.jointName = labels.of(scene.indexOf(finding.joint));
            if (std::ranges::count(settings.kinds, finding.kind) == 0)
                continue;
            if (finding.kind != eval::FaultKind::Flip)
                all.findings.push_back(finding);
            else
                flips.push_back(finding);
        }
    }
    // A file has one finding for all of its flips.
    if (!flips.empty()) {
        eval::Finding &one = all.findings.emplace_back(std::ranges::max(flips, {}, &eval::Finding::times));
        one.times = 0;
        for (const eval::Finding &flip : flips) {
            one.frames = {std::min(one.frames.first, flip.frames.first), std::max(one.frames.last, flip.frames.last)};
            one.size = std::max(one.size, flip.size);
            one.times += flip.times;
        }
    }
    std::ranges::stable_sort(all.findings, std::greater(), &eval::Finding::severity);
    return all;
}

} // namespace marey::cli
