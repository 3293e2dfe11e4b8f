#include "model/edit/Repair.h"

#include "model/edit/Prepare.h"
#include "model/edit/Rewrite.h"
#include "model/motion/repair/Feet.h"
#include "model/motion/repair/Joints.h"
#include "model/motion/repair/Repair.h"

namespace marey::edit {

using namespace scene;
using namespace motion::repair;

namespace {

/// The subject's frames that show as these frames of the scene.
std::optional<FrameRange> framesOf(const eval::Reading &reading, const Timing &timing, std::optional<FrameRange> frames)
{
    if (!frames)
        return reading.subject.allFrames();
    const double margin = std::max(0.0, 0.5 / timing.fps - 0.5 / reading.fps) * 1.001;
    return reading.framesAt(timing.timeOf(frames->first) - margin, timing.timeOf(frames->last) + margin);
}

} // namespace

Result<Scene> repair(const Scene &scene, const Catalog &catalog, const NodeId &character, const RepairScope &scope,
                     const eval::CheckOptions &options, Progress &progress)
{
    Scope own{scope.kinds};
    bool dropsFirst = false;
    const auto rewrite = [&](const eval::Reading &reading, Subject &subject) {
        own.frames = framesOf(reading, scene.timing(), scope.frames);
        if (!scope.joint.isEmpty())
            own.point =
                static_cast<int>(std::ranges::find(reading.nodes, scene.indexOf(scope.joint)) - reading.nodes.begin());
        dropsFirst = reading.strayTPose && own.has(Kind::TPose) &&
                     (!scope.frames || scope.frames->first <= scene.timing().frameAt(reading.timeOf(-1)));
        if (own.frames)
            mend(subject, options, own, progress);
        return Result<>();
    };
    Result<Scene> result = rewriteMotion(scene, catalog, character, rewrite, progress);
    if (!result || !dropsFirst)
        return result;
    Result<Scene> trimmed = trimFirstSample(*result, character);
    trimmed.warn(result.warnings());
    return trimmed;
}

Result<Scene> applyTool(const Scene &scene, const Catalog &catalog, const NodeId &character, RepairTool tool,
                        std::optional<FrameRange> frames, const eval::CheckOptions &options, Progress &progress)
{
    if (tool == RepairTool::Unwrap || tool == RepairTool::RemoveSpikes) {
        const RepairScope scope{{tool == RepairTool::Unwrap ? Kind::Flip : Kind::Spike}, frames};
        return repair(scene, catalog, character, scope, options, progress);
    }
    const auto rewrite = [&](const eval::Reading &reading, Subject &subject) -> Result<> {
        if (tool != RepairTool::Smooth && !subject.rig.body.hasLegs())
            return Diagnostic{
                QString("\"%1\" has no legs; set its joints' body parts").arg(scene.find(character)->name)};
        const std::optional<FrameRange> own = framesOf(reading, scene.timing(), frames);
        if (tool == RepairTool::LevelAndGround)
            level(subject, options.floor, 1e-4);
        else if (own && tool == RepairTool::Smooth)
            smooth(subject, *own, options);
        else if (own)
            lockAll(subject, options, *own);
        return {};
    };
    return rewriteMotion(scene, catalog, character, rewrite, progress);
}

} // namespace marey::edit
