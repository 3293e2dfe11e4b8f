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
    animation::Skeleton skeleton;

    bool operator==(const GaitSource &other) const
    {
        return clip.is(other.clip) && frames == other.frames && skeleton == other.skeleton;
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
    const GaitSource source{clip, {strip.firstFrame, strip.endFrame(*clip)}, binding.namelessSkeleton()};

    return context.remembered<Result<animation::Gait>>(source, [&] {
        using Made = const Result<animation::Gait>;
        const Result<CapturedLoop> found = loopOf(scene, character, binding);
        if (!found)
            return std::make_shared<Made>(found.error());
        if (const Result<> walks = animation::requireGait(source.skeleton, found->loop); !walks)
            return std::make_shared<Made>(walks.error());
        return std::make_shared<Made>(animation::smoothestGait(source.skeleton, found->loop));
    });
}

} // namespace

Result<CapturedLoop> loopOf(const Scene &scene, int character, const Binding &binding,
                            decltype(&animation::findCycle) find)
{
    if (const Result<> legs = animation::requireLegs(binding.humanoid()); !legs)
        return legs.error();
    const Strip &strip = scene.node(character).strips.front();
    const ClipPtr clip = scene.clip(strip.clip);
    const Result<animation::Motion> take = binding.motionOf({strip, clip});
    if (!take)
        return take.error();
    const double first = std::round(clip->cycle.min * clip->fps) - strip.firstFrame;
    const double last = std::round(clip->cycle.max * clip->fps) - strip.firstFrame;
    const Result<FrameRange> frames = first >= 0 && last - first >= 4 && last <= take->frameCount
                                          ? FrameRange{static_cast<int>(first), static_cast<int>(last)}
                                          : find(binding.skeleton(), *take);
    if (!frames)
        return frames.error();
    return CapturedLoop{
        animation::Loop(binding.skeleton(), *take, *frames),
        {(strip.firstFrame + frames->first) / clip->fps, (strip.firstFrame + frames->last) / clip->fps}};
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
            {.stride = [&](double, double) { return gait->stride(); }, .legLength = gait->planter().leg(0).length});
        return course ? std::make_shared<Made>(animation::Walk(gait, *std::move(course), source.locksFeet))
                      : std::make_shared<Made>(course.error());
    });
    if (!*walk)
        return walk->error();
    return Role{{walk, &**walk}, Following(node, context).delay, true, true};
}

} // namespace marey::eval
