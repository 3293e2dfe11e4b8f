#include "model/document/RepairCommands.h"

#include "model/document/LastRepair.h"
#include "model/document/Problems.h"
#include "model/eval/CompiledScene.h"
#include "model/eval/characters/Examination.h"

namespace marey::document {

using namespace scene;

namespace {

/// All that a job needs, as values.
struct Case {
    QString step;
    Scene scene;
    eval::Context context;
    NodeId character;
    eval::CheckOptions options;
    /// Set if it is known already.
    std::optional<eval::CheckReport> before;
};

using Treatment = std::function<Result<edit::Repaired>(const Case &, Progress &)>;

/// A reading starts after any leading T-pose, and so that much sooner once it is dropped.
double droppedSeconds(const Case &given, const Scene &repaired, Progress &progress)
{
    const Result<eval::Examination> was = eval::examine(given.scene, given.context, given.character, progress);
    const Result<eval::Examination> now = eval::examine(repaired, given.context, given.character, progress);
    return was && now ? was->start - now->start : 0;
}

Result<Comparison> treat(const Case &given, const Treatment &treatment, Progress &progress)
{
    const auto check = [&](const Scene &scene) {
        return eval::check(scene, given.context, given.character, given.options, progress);
    };
    const Result<edit::Repaired> done = treatment(given, progress);
    if (!done)
        return done.error();
    const Scene &repaired = done->scene;
    Result<eval::CheckReport> before = given.before ? Result(*given.before) : check(given.scene);
    Result<eval::CheckReport> after = before && repaired != given.scene ? check(repaired) : before;
    if (!after)
        return after.error();
    const int needed = after->centimetresNeeded(given.options.maxMove);
    if (repaired == given.scene) {
        return Diagnostic{
            needed > 0
                ? Workspace::tr("it found nothing that it can mend within Max move; %1 cm in Options would allow more")
                      .arg(needed)
                : Workspace::tr("it found nothing that it can mend without harm")};
    }
    const bool hadTPose = before->summary(eval::FaultKind::TPose).count > 0;
    const double dropped = hadTPose ? droppedSeconds(given, repaired, progress) : 0;
    return {Comparison{given.step, given.character, std::make_shared<eval::CompiledScene>(given.scene, given.context),
                       repaired, dropped, std::move(*before), std::move(*after), done->effect, needed},
            done.warnings()};
}

void deliver(Workspace &workspace, const Case &given, Result<Comparison> result)
{
    if (!result || workspace.document().committedScene() != given.scene) {
        const QString why = result ? Workspace::tr("the scene was edited while it worked") : result.error().cause;
        emit workspace.message(Workspace::tr("%1 did nothing: %2.").arg(given.step, why));
        return;
    }
    QString news = Workspace::tr("%1: problems went from %2 to %3.")
                       .arg(given.step)
                       .arg(result->before.findings.size())
                       .arg(result->after.findings.size());
    for (const Diagnostic &warning : result.warnings())
        news += ' ' + warning.toString() + '.';
    emit workspace.message(news);
    LastRepair::of(workspace).apply(std::move(*result));
}

void start(Workspace &workspace, Jobs &jobs, const QString &step, const Treatment &treatment)
{
    const Problems &problems = Problems::of(workspace);
    Case given{step, workspace.document().committedScene(), workspace.context(), problems.character(),
               problems.options()};
    if (problems.isUpToDate())
        given.before = problems.report();
    jobs.start(
        step, [given, treatment](Progress &progress) { return treat(given, treatment, progress); },
        [&workspace, given](Result<Comparison> result) { deliver(workspace, given, std::move(result)); });
}

} // namespace

std::optional<FrameRange> framesBetweenMarks(const Workspace &workspace)
{
    const Timing &timing = workspace.scene().timing();
    return timing.in || timing.out ? std::optional(timing.markedFrames()) : std::nullopt;
}

void repairFaults(Workspace &workspace, Jobs &jobs, const QString &step, const edit::RepairScope &scope)
{
    start(workspace, jobs, step, [scope](const Case &given, Progress &progress) {
        return edit::repair(given.scene, given.context, given.character, scope, given.options, progress);
    });
}

void applyRepairTool(Workspace &workspace, Jobs &jobs, const QString &step, edit::RepairTool tool,
                     std::optional<double> cutoff)
{
    start(workspace, jobs, step,
          [tool, cutoff, frames = framesBetweenMarks(workspace)](const Case &given, Progress &progress) {
              eval::CheckOptions options = given.options;
              if (cutoff)
                  options.cutoff = cutoff;
              return edit::applyTool(given.scene, given.context, given.character, tool, frames, options, progress);
          });
}

void resetContacts(Workspace &workspace, const NodeId &character)
{
    Document &document = workspace.document();
    document.apply(Workspace::tr("Reset Contacts"), edit::resetContacts(document.committedScene(), character));
    emit workspace.message(Workspace::tr("The foot contacts are detected from the motion."));
}

} // namespace marey::document
