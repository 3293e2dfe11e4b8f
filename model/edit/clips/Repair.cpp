#include "model/edit/clips/Repair.h"

#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Rewrite.h"
#include "model/repair/Joints.h"
#include "model/repair/Repair.h"
#include "model/scene/Contacts.h"

namespace marey::edit {

using namespace scene;
using namespace animation::repair;

namespace {

/// The subject's frames that show as these frames of the scene.
std::optional<FrameRange> framesOf(const eval::Examination &reading, const Timing &timing,
                                   std::optional<FrameRange> frames)
{
    if (!frames)
        return reading.subject.allFrames();
    const double margin = std::max(0.0, 0.5 / timing.fps - 0.5 / reading.fps) * 1.001;
    return reading.framesAt(timing.timeOf(frames->first) - margin, timing.timeOf(frames->last) + margin);
}

eval::RepairEffect inScene(const eval::Examination &reading, const Effect &effect)
{
    const bool moved = effect.moved > 0;
    return {1000 * effect.moved,
            moved ? reading.nodeOf(effect.bone).id : NodeId(),
            moved ? reading.nodeOf(effect.bone).name : QString(),
            reading.sceneFrame(effect.frame),
            effect.tilt,
            1000 * effect.shift,
            1000 * effect.shortening,
            effect.replacedFrames};
}

Result<Repaired> withEffect(const Result<Scene> &scene, const eval::RepairEffect &effect)
{
    return scene ? Result<Repaired>({*scene, effect}, scene.warnings()) : scene.error();
}

} // namespace

Result<Repaired> repair(const Scene &scene, const eval::Context &context, const NodeId &character,
                        const RepairScope &scope, const eval::CheckOptions &options, Progress &progress)
{
    Scope own{scope.kinds};
    eval::RepairEffect effect;
    // What is to be dropped of the T-poses at the ends.
    int leading = 0;
    std::optional<int> lastKept;
    const auto rewrite = [&](const eval::Examination &reading, Subject &subject) {
        own.frames = framesOf(reading, scene.timing(), scope.frames);
        if (!scope.joint.isEmpty()) {
            const int node = reading.compiled->scene().indexOf(scope.joint);
            own.bone = static_cast<int>(std::ranges::find(reading.nodes, node) - reading.nodes.begin());
        }
        const auto shownAt = [&](int frame) { return scene.timing().frameAt(reading.timeOf(frame)); };
        for (const Fault &stray : reading.strayTPoses) {
            const FrameRange shown{shownAt(stray.frames.first), shownAt(stray.frames.last)};
            if (!own.has(Kind::TPose) || (scope.frames && !animation::overlap(*scope.frames, shown)))
                continue;
            if (stray.frames.first < 0)
                leading = stray.frames.count();
            else
                lastKept = static_cast<int>((reading.timeOf(stray.frames.first - 1) + sameTime) * scene.timing().fps);
        }
        if (own.frames)
            effect = inScene(reading, mend(subject, options, own, progress));
        return Result<>();
    };
    Result<Scene> result = rewriteMotion(scene, context, character, rewrite, progress);
    const auto then = [&](Result<Scene> next) {
        next.warn(result.warnings());
        result = std::move(next);
    };
    if (result && lastKept)
        then(trimMotion(*result, context, character, {0, *lastKept}));
    for (int dropped = 0; result && dropped < leading; ++dropped)
        then(trimFirstSample(*result, character));
    effect.droppedFrames = leading + (lastKept ? scene.timing().lastFrame() - *lastKept : 0);
    return withEffect(result, effect);
}

Result<Repaired> applyTool(const Scene &scene, const eval::Context &context, const NodeId &character, RepairTool tool,
                           std::optional<FrameRange> frames, const eval::CheckOptions &options, Progress &progress)
{
    if (tool == RepairTool::Unwrap || tool == RepairTool::RemoveSpikes) {
        const RepairScope scope{{tool == RepairTool::Unwrap ? Kind::Flip : Kind::Spike}, frames};
        return repair(scene, context, character, scope, options, progress);
    }
    eval::RepairEffect effect;
    const auto rewrite = [&](const eval::Examination &reading, Subject &subject) -> Result<> {
        if (tool != RepairTool::Smooth && !subject.skeleton.humanoid.hasLegs())
            return Diagnostic{
                QString("\"%1\" has no legs; set its joints' body parts").arg(scene.find(character)->name)};
        const std::optional<FrameRange> own = framesOf(reading, scene.timing(), frames);
        if (tool == RepairTool::LevelAndGround)
            effect = inScene(reading, levelAll(subject, options));
        else if (own)
            effect = inScene(reading, (tool == RepairTool::Smooth ? smoothAll : lockAll)(subject, options, *own));
        return {};
    };
    const Result<Scene> result = rewriteMotion(scene, context, character, rewrite, progress);
    return withEffect(result, effect);
}

Scene replaceContact(const Scene &scene, const NodeId &character, std::vector<scene::Contact> shown,
                     const std::optional<scene::Contact> &from, const std::optional<scene::Contact> &to)
{
    const int index = scene.indexOf(character);
    if (index == Scene::noNode || !(from || to))
        return scene;
    const Scene own = withContacts(scene, index, tidied(shown));
    std::erase(shown, from);
    if (to)
        shown.push_back(*to);
    // Only where it is, or another strip of the same clip would undo it.
    const scene::Contact &one = from ? *from : *to;
    const scene::Contact &other = to ? *to : *from;
    const auto [first, last] = std::minmax({one.from, one.to, other.from, other.to});
    return withContacts(own, index, tidied(std::move(shown)), {first, last});
}

Scene resetContacts(const Scene &scene, const NodeId &character)
{
    return scene.find(character) ? withContacts(scene, scene.indexOf(character), {}) : scene;
}

} // namespace marey::edit
