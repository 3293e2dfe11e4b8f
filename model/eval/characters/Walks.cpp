#include "model/eval/characters/Walks.h"

#include "model/eval/characters/Actions.h"
#include "model/eval/characters/Gaits.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/travel/Grounds.h"
#include "model/scene/Capture.h"
#include "model/sources/walk/Cycle.h"
#include "model/sources/walk/Waits.h"
#include "model/sources/walk/Walk.h"

namespace marey::eval {

using namespace scene;

namespace {

struct WalkSource {
    std::shared_ptr<const Locomotion> locomotion;
    bool locksFeet = true;
    Itinerary itinerary;
    std::vector<PlayedClip> actions;
    double turn = 0;
    CurvePtr turnCurve;
    /// The delay and the animation's length, which matter only to keys.
    std::optional<Vec2> clock;

    bool operator==(const WalkSource &) const = default;
};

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
    const std::optional<FrameRange> given = cycleIn({strip, clip});
    const Result<FrameRange> frames = given ? *given : find(binding.skeleton(), *take);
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
    terrain = terrainOf(scene, context, followedPath(scene, character), character);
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
    options.terrain = terrain;
    return animation::Course::plan(path.paced(), options);
}

double waitOnPath(const Scene &scene, const Context &context, int character)
{
    const Node &node = scene.node(character);
    std::vector<PlayedClip> strips = wholeBodyStrips(scene, character, Following(node, context).delay);
    if (strips.size() < (isWalker(node) ? 1U : 2U))
        return 0;
    const Binding binding(scene, context, character);
    if (!animation::requireLegs(binding.humanoid()))
        return 0;
    if (!isWalker(node))
        locomotionOf(scene, context, character, binding)->leaveActions(strips);
    const Itinerary itinerary(scene, context, character);
    animation::Course::Options options{.speed = itinerary.speed, .scale = itinerary.scale};
    for (const animation::Action &action : actionsOf(strips, context, binding))
        options.interludes.push_back(action.interlude(1));
    return animation::Waits(itinerary.path.paced(), options).lagAt(2 * animation::Course::longest);
}

Result<Role> walkRole(const Scene &scene, const Context &context, int character, const Binding &binding)
{
    const Node &node = scene.node(character);
    const NodeKind &kind = context.catalog().kindOf(node);
    const double delay = Following(node, context).delay;
    WalkSource source{locomotionOf(scene, context, character, binding),
                      kind.get<bool>(node, "footLock"),
                      Itinerary(scene, context, character, bool(node.curve("turn"))),
                      wholeBodyStrips(scene, character, delay),
                      kind.get<double>(node, "turn"),
                      node.curve("turn")};
    if (!source.locomotion->repertoire)
        return source.locomotion->repertoire.error();
    source.locomotion->leaveActions(source.actions);
    if (source.turnCurve)
        source.clock = Vec2{delay, scene.timing().length};

    const auto walk = context.remembered<Result<animation::SourcePtr>>(source, [&] {
        using Made = const Result<animation::SourcePtr>;
        const std::shared_ptr<const animation::Repertoire> &repertoire = *source.locomotion->repertoire;
        const ChannelFunction turn(scene, context, {node.id, "turn"});
        animation::Course::Options options =
            repertoire->courseOptions([&](double time) { return kinematics::toRadians(turn.value(time + delay)); });
        const std::vector<animation::Action> actions = actionsOf(source.actions, context, binding);
        for (const animation::Action &action : actions)
            options.interludes.push_back(action.interlude(1));
        Result<animation::Course> course = source.itinerary.plan(options);
        if (!course)
            return std::make_shared<Made>(course.error());
        const auto made = std::make_shared<const animation::Walk>(repertoire, *std::move(course), source.locksFeet);
        return std::make_shared<Made>(withActions(made, made->course(), actions));
    });
    if (!*walk)
        return walk->error();
    return Role{{walk, (**walk).get()}, delay, true, true};
}

} // namespace marey::eval
