#include "model/edit/clips/Joins.h"

#include "model/animation/Lap.h"
#include "model/animation/SampleMotion.h"
#include "model/edit/clips/Strips.h"
#include "model/eval/characters/Actions.h"
#include "model/eval/travel/Paths.h"
#include "model/sources/Join.h"
#include "model/sources/walk/Cycle.h"

namespace marey::edit {

using namespace scene;

namespace {

/// Seconds from a loop's last frame to the first of its next lap: none if they are the same pose, and a frame if it
/// stops one short.
std::optional<double> loopGap(const eval::Binding &binding, const PlayedClip &played)
{
    const Result<animation::Motion> motion =
        binding.humanoid().hips == animation::noBone ? Diagnostic() : binding.motionOf(played);
    if (motion && animation::lapOf(binding.skeleton(), *motion))
        return 0;
    if (motion && binding.humanoid().hasLegs() && animation::stopsAFrameShort(binding.skeleton(), *motion))
        return 1 / (played.clip->fps * played.strip.speed);
    return std::nullopt;
}

/// On a path, an action comes after the path's end, and after any others.
double startOnPath(const Scene &scene, const eval::Context &context, int character, std::span<const Strip> before)
{
    const eval::Following following(scene.node(character), context);
    const double end =
        eval::PathSource(scene.node(followedPath(scene, character)), context).spline().end() / following.speed +
        following.delay;
    return before.size() > (isWalker(scene.node(character)) ? 0U : 1U)
               ? std::max(end, before.back().endTime(*scene.clip(before.back().clip)))
               : end;
}

} // namespace

Strip joined(const Scene &scene, const eval::Context &context, int character, std::span<const Strip> before,
             Strip strip)
{
    const double fps = scene.timing().fps;
    const auto onFrame = [&](double time) { return std::floor((time + sameTime) * fps) / fps; };
    const ClipPtr clip = scene.clip(strip.clip);
    strip.start = 0;
    const double length = strip.endTime(*clip);
    const bool isOnPath = followedPath(scene, character) != Scene::noNode;
    const auto afterPath = [&] {
        strip.start = onFrame(startOnPath(scene, context, character, before) - defaultFade);
        strip.fade = std::min(defaultFade, length);
        strip.linesUp = true;
        return strip;
    };
    if (before.empty())
        return isOnPath ? afterPath() : strip;

    const PlayedClip last{before.back(), scene.clip(before.back().clip)};
    const double end = last.strip.endTime(*last.clip);
    const eval::Binding binding(scene, context, character);
    strip.linesUp = true;
    const bool followsAction = !isOnPath || before.size() > 1 || isWalker(scene.node(character));
    const bool isAgain = followsAction && strip.clip == last.strip.clip &&
                         strip.endFrame(*clip) == last.strip.endFrame(*clip) && strip.speed == last.strip.speed;
    if (const std::optional<double> gap = isAgain ? loopGap(binding, {strip, clip}) : std::nullopt) {
        strip.start = end + *gap;
        strip.fade = 0;
        return strip;
    }

    if (isOnPath)
        return afterPath();
    strip.fade = std::min({defaultFade, length, end - last.strip.start});
    double start = onFrame(end - strip.fade);
    if (binding.humanoid().hips != animation::noBone && binding.humanoid().hasLegs() && strip.fade == defaultFade) {
        const double rate = fps <= 120 && fps >= 20 ? fps : 60;
        const auto sampled = [&](const PlayedClip &played, double from, double seconds) {
            Progress unwatched;
            return animation::sampleMotion(*eval::sequenceOf({played}, context, binding),
                                           {{0, static_cast<int>(seconds * rate + sameTime)}, rate, from}, unwatched);
        };
        const double tail =
            std::floor(std::min(animation::Join::reach, onFrame(end) - last.strip.start - last.strip.fade) * rate +
                       sameTime) /
            rate;
        const Result<animation::Motion> outgoing =
            tail < defaultFade ? Diagnostic() : sampled(last, onFrame(end) - tail, tail);
        const Result<animation::Motion> incoming = sampled({strip, clip}, 0, std::min(animation::Join::reach, length));
        if (outgoing && incoming) {
            const animation::Join join = animation::findJoin(binding.skeleton(), *outgoing, *incoming, defaultFade);
            start = onFrame(onFrame(end) - join.overlap);
            strip.firstFrame += static_cast<int>(std::lround(join.skip * clip->fps * strip.speed));
            strip.fade = join.fade;
        }
    }
    strip.start = std::max(last.strip.start, start);
    return strip;
}

} // namespace marey::edit
