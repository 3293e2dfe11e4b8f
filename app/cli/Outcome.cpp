#include "app/cli/Outcome.h"

#include "model/humanoid/Units.h"

namespace marey::cli {

using namespace scene;

QString summaryText(const eval::CheckReport &report, const CheckSettings &settings)
{
    QStringList parts;
    QStringList kinds;
    for (const eval::FaultKind kind : settings.kinds) {
        kinds << nameOf(kind);
        if (const auto [count, size, unit] = report.summary(kind); count > 0)
            parts << QString("%1 %2 (%3%4)")
                         .arg(count)
                         .arg(nameOf(kind), count > 1 ? "worst " : "", eval::sizeText(size, unit));
    }
    const bool isPartial = settings.kinds.size() < animation::repair::allKinds.size();
    const QString none = isPartial          ? "no faults of the kinds checked (" + kinds.join(", ") + ')'
                         : report.lacksLegs ? "no faults in the joints"
                                            : "no faults";
    QString text = parts.isEmpty() ? none : parts.join(", ");
    if (report.lacksLegs)
        text += "; the feet were not checked, as no legs were found";
    if (report.ramp > 0)
        text += QString("; the ground is taken to be stairs or a ramp of %1 (if it is not, give --flat)")
                    .arg(eval::sizeText(report.ramp, eval::FaultUnit::Degrees));
    return text;
}

QString Outcome::status() const
{
    if (!error.isEmpty())
        return "failed";
    return before.findings.empty() ? "clean" : after && after->findings.empty() ? "fixed" : "faults";
}

void Outcome::describe(const Scene &scene, const Catalog &catalog)
{
    frames = scene.timing().allFrames().count();
    fps = scene.timing().fps;
    const std::vector<NodeId> figures = figuresOf(scene, catalog);
    if (figures.empty()) {
        warn({"there is no character with joints to check"}, file);
        return;
    }
    const Node &character = *scene.find(figures.front());
    const double metres = catalog.kindOf(character).get<double>(character, "unit");
    unit = animation::unitName(metres).isEmpty() ? QString::number(metres) : animation::unitName(metres);
    up = catalog.kindOf(character).get<QString>(character, "up");
}

Status Outcome::attempt(const std::function<Status()> &work)
{
    const Status status = work();
    error = status == Status::Done ? QString() : lastFailure();
    return status;
}

std::vector<Outcome> outcomesFor(const std::vector<Task> &tasks)
{
    std::vector<Outcome> outcomes;
    outcomes.reserve(tasks.size());
    for (const Task &task : tasks)
        outcomes.push_back({task.input, task.refusal.isEmpty() ? "its output could not be written" : task.refusal});
    return outcomes;
}

} // namespace marey::cli
