#include "model/eval/travel/Walks.h"

#include "model/eval/travel/Memo.h"
#include "model/eval/travel/MemoKeys.h"
#include "model/motion/walk/Cycle.h"
#include "model/motion/walk/Rehearsal.h"
#include "model/motion/walk/Walk.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;

namespace {

using GaitPtr = std::shared_ptr<const Result<motion::Gait>>;

struct GaitSource {
    ClipPtr clip;
    FrameRange frames;
    Vec2 cycle;
    motion::Rig rig;
    /// Which track each joint plays.
    QStringList keys;

    bool operator==(const GaitSource &other) const
    {
        return clip.is(other.clip) && frames == other.frames && cycle == other.cycle && keys == other.keys &&
               rig == other.rig;
    }
};

struct WalkSource {
    GaitPtr gait;
    bool locksFeet = true;
    Itinerary itinerary;

    bool operator==(const WalkSource &) const = default;
};

GaitPtr gaitOf(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    static Memo<GaitSource, Result<motion::Gait>> memo;
    const Node &node = scene.node(character);
    const Strip &strip = node.strips.front();
    const ClipPtr clip = scene.clip(strip.clip);
    const GaitSource source{clip,
                            {strip.firstFrame, strip.endFrame(*clip)},
                            catalog.kindOf(node).get<Vec2>(node, "cycle"),
                            namelessRig(figure),
                            jointKeysOf(scene, figure)};

    return memo.get(source, [&] {
        using Made = const Result<motion::Gait>;
        const Result<CapturedLoop> found = loopOf(scene, catalog, character, figure);
        if (!found)
            return std::make_shared<Made>(found.error());
        if (const Result<> walks = motion::requireGait(source.rig, found->loop); !walks)
            return std::make_shared<Made>(walks.error());
        return std::make_shared<Made>(motion::smoothestGait(source.rig, found->loop));
    });
}

/// A character's first strip, and its cycle within that.
struct PlayedCycle {
    motion::Take take;
    FrameRange frames;
    /// In the clip's seconds.
    Vec2 times;
};

Result<PlayedCycle> playedCycle(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    if (const Result<> legs = motion::requireLegs(figure.body()); !legs)
        return legs.error();
    const Node &node = scene.node(character);
    const Strip &strip = node.strips.front();
    const ClipPtr clip = scene.clip(strip.clip);
    motion::Take take = figure.take(strip, *clip);

    const auto &saved = catalog.kindOf(node).get<Vec2>(node, "cycle");
    const double first = std::round(saved[0] * clip->fps) - strip.firstFrame;
    const double last = std::round(saved[1] * clip->fps) - strip.firstFrame;
    const Result<FrameRange> frames = first >= 0 && last - first >= 4 && last <= take.frameCount()
                                          ? FrameRange{static_cast<int>(first), static_cast<int>(last)}
                                          : motion::findCycle(figure.rig(), take);
    if (!frames)
        return frames.error();
    return PlayedCycle{std::move(take),
                       *frames,
                       {(strip.firstFrame + frames->first) / clip->fps, (strip.firstFrame + frames->last) / clip->fps}};
}

} // namespace

Result<Vec2> cycleOf(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    const Result<PlayedCycle> played = playedCycle(scene, catalog, character, figure);
    if (!played)
        return played.error();
    return played->times;
}

Result<CapturedLoop> loopOf(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    const Result<PlayedCycle> played = playedCycle(scene, catalog, character, figure);
    if (!played)
        return played.error();
    return CapturedLoop{motion::Loop(figure.rig(), played->take, played->frames), played->times};
}

Itinerary::Itinerary(const Scene &scene, const Catalog &catalog, int character, bool coversScene)
{
    const Node &node = scene.node(character);
    const Following following(node, catalog);
    if (const int followed = followedPath(scene, character); followed != Scene::noNode)
        path = PathSource(scene.node(followed), catalog);
    speed = following.speed;
    scale = std::max(1e-6, std::abs(catalog.kindOf(node).get<Vec3>(node, "scale")[2]));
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

Result<motion::Course> Itinerary::plan(motion::Course::Options options) const
{
    options.speed = speed;
    options.scale = scale;
    options.times = times;
    options.runsIn = runsIn;
    options.runsOut = runsOut;
    return motion::Course::plan(path.spline(), options);
}

Result<Role> walkRole(const Scene &scene, const Catalog &catalog, int character, const Figure &figure)
{
    static Memo<WalkSource, Result<motion::Walk>> memo;
    const Node &node = scene.node(character);
    const WalkSource source{gaitOf(scene, catalog, character, figure), catalog.kindOf(node).get<bool>(node, "footLock"),
                            Itinerary(scene, catalog, character)};
    if (!*source.gait)
        return source.gait->error();

    const auto walk = memo.get(source, [&] {
        using Made = const Result<motion::Walk>;
        const std::shared_ptr<const motion::Gait> gait(source.gait, &**source.gait);
        Result<motion::Course> course = source.itinerary.plan(
            {.stride = [&](double, double) { return gait->stride(); }, .legLength = gait->legs()[0].length()});
        return course ? std::make_shared<Made>(motion::Walk(gait, *std::move(course), source.locksFeet))
                      : std::make_shared<Made>(course.error());
    });
    if (!*walk)
        return walk->error();
    return Role{{walk, &**walk}, Following(node, catalog).delay, true};
}

} // namespace marey::eval
