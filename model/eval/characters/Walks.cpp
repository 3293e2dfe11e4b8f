#include "model/eval/characters/Walks.h"

#include "model/scene/Capture.h"
#include "model/sources/walk/Cycle.h"
#include "model/sources/walk/GaitFit.h"
#include "model/sources/walk/Walk.h"

namespace marey::eval {

using namespace scene;

namespace {

using GaitPtr = std::shared_ptr<const Result<animation::Gait>>;

struct GaitSource {
    ClipPtr clip;
    FrameRange frames;
    Vec2 cycle;
    animation::Skeleton skeleton;

    bool operator==(const GaitSource &other) const
    {
        return clip.is(other.clip) && frames == other.frames && cycle == other.cycle && skeleton == other.skeleton;
    }
};

struct WalkSource {
    GaitPtr gait;
    bool locksFeet = true;
    Itinerary itinerary;

    bool operator==(const WalkSource &) const = default;
};

GaitPtr gaitOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Node &node = scene.node(character);
    const Strip &strip = node.strips.front();
    const ClipPtr clip = scene.clip(strip.clip);
    const GaitSource source{clip,
                            {strip.firstFrame, strip.endFrame(*clip)},
                            context.catalog().kindOf(node).get<Vec2>(node, "cycle"),
                            binding.namelessSkeleton()};

    return context.remembered<Result<animation::Gait>>(source, [&] {
        using Made = const Result<animation::Gait>;
        const Result<CapturedLoop> found = loopOf(scene, context, character, binding);
        if (!found)
            return std::make_shared<Made>(found.error());
        if (const Result<> walks = animation::requireGait(source.skeleton, found->loop); !walks)
            return std::make_shared<Made>(walks.error());
        return std::make_shared<Made>(animation::smoothestGait(source.skeleton, found->loop));
    });
}

/// A character's first strip, and its cycle within that.
struct PlayedCycle {
    animation::Motion take;
    FrameRange frames;
    /// In the clip's seconds.
    Vec2 times;
};

Result<PlayedCycle> playedCycle(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    if (const Result<> legs = animation::requireLegs(binding.humanoid()); !legs)
        return legs.error();
    const Node &node = scene.node(character);
    const Strip &strip = node.strips.front();
    const ClipPtr clip = scene.clip(strip.clip);
    Result<animation::Motion> take = binding.motionOf({strip, clip});
    if (!take)
        return take.error();

    const auto &saved = context.catalog().kindOf(node).get<Vec2>(node, "cycle");
    const double first = std::round(saved[0] * clip->fps) - strip.firstFrame;
    const double last = std::round(saved[1] * clip->fps) - strip.firstFrame;
    const Result<FrameRange> frames = first >= 0 && last - first >= 4 && last <= take->frameCount
                                          ? FrameRange{static_cast<int>(first), static_cast<int>(last)}
                                          : animation::findCycle(binding.skeleton(), *take);
    if (!frames)
        return frames.error();
    return PlayedCycle{*std::move(take),
                       *frames,
                       {(strip.firstFrame + frames->first) / clip->fps, (strip.firstFrame + frames->last) / clip->fps}};
}

} // namespace

Result<Vec2> cycleOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Result<PlayedCycle> played = playedCycle(scene, context, character, binding);
    if (!played)
        return played.error();
    return played->times;
}

Result<CapturedLoop> loopOf(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Result<PlayedCycle> played = playedCycle(scene, context, character, binding);
    if (!played)
        return played.error();
    return CapturedLoop{animation::Loop(binding.skeleton(), played->take, played->frames), played->times};
}

Itinerary::Itinerary(const Scene &scene, const Context &context, int character, bool coversScene)
{
    const Node &node = scene.node(character);
    const Following following(node, context);
    if (const int followed = followedPath(scene, character); followed != Scene::noNode)
        path = PathSource(scene.node(followed), context);
    speed = following.speed;
    scale = std::max(1e-6, std::abs(context.catalog().kindOf(node).get<Vec3>(node, "scale")[2]));
    if (path.points && !path.points->empty() && !path.isClosed) {
        runsIn = following.pathTime(0) >= path.points->front().time - sameTime;
        runsOut = following.pathTime(scene.timing().length - 1 / scene.timing().fps) <= path.points->back().time;
    }
    // In tens of seconds, so that a crowd with small offsets shares one plan.
    constexpr double grain = 10;
    if (coversScene || path.isClosed)
        times = {grain * std::floor(-following.delay / grain),
                 grain * std::ceil((scene.timing().length - following.delay) / grain)};
}

Result<animation::Course> Itinerary::plan(animation::Course::Options options) const
{
    options.speed = speed;
    options.scale = scale;
    options.times = times;
    options.runsIn = runsIn;
    options.runsOut = runsOut;
    return animation::Course::plan(path.spline(), options);
}

Result<Role> walkRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Node &node = scene.node(character);
    const WalkSource source{gaitOf(scene, context, character, binding),
                            context.catalog().kindOf(node).get<bool>(node, "footLock"),
                            Itinerary(scene, context, character)};
    if (!*source.gait)
        return source.gait->error();

    const auto walk = context.remembered<Result<animation::Walk>>(source, [&] {
        using Made = const Result<animation::Walk>;
        const std::shared_ptr<const animation::Gait> gait(source.gait, &**source.gait);
        Result<animation::Course> course = source.itinerary.plan(
            {.stride = [&](double, double) { return gait->stride(); }, .legLength = gait->legs()[0].length()});
        return course ? std::make_shared<Made>(animation::Walk(gait, *std::move(course), source.locksFeet))
                      : std::make_shared<Made>(course.error());
    });
    if (!*walk)
        return walk->error();
    return Role{{walk, &**walk}, Following(node, context).delay, true, true};
}

} // namespace marey::eval
