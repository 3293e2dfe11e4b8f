#include "model/sources/retarget/Retarget.h"

#include "model/animation/Lap.h"
#include "model/base/SampleLimits.h"
#include "model/contacts/Stances.h"
#include "model/humanoid/Guess.h"
#include "model/sources/retarget/Arms.h"
#include "model/sources/retarget/Poser.h"
#include "model/sources/retarget/Twists.h"

namespace marey::animation::retarget {

namespace {

/// Metres from the ankles of a figure down to its lowest joint.
double ankleHeight(const Figure &figure)
{
    const Limb &leg = figure.body().legs[0];
    const Positions &pose = figure.positions();
    double height = 0;
    for (int bone = leg.end; bone < std::ssize(pose) && isWithin(figure.skeleton(), bone, leg.end); ++bone)
        height = std::max(height, pose[leg.end].y() - pose[bone].y());
    return height;
}

/// The source as a figure, and how it lies against the body.
struct Fit {
    Fit(const Performance &source, const Body &body)
        : figure(source.skeleton, {}), isCongruent(figure.isCongruent(body.figure))
    {
        if (!isCongruent)
            figure = Figure(source.skeleton, somePoses(source.motion));
        turn = yaw(source.isModel ? -figure.facing() : 0);
        scale = body.figure.legLength() / figure.legLength();
        floor = source.isModel || isCongruent ? 0 : floorOf(source, figure);
    }

    Figure figure;
    bool isCongruent;
    Quaternion turn;
    double scale;
    double floor = 0;
};

/// A motion as PoseCopier gives it to the body's figure, and what the later steps need of the source at each frame.
struct Copied {
    Copied(const Skeleton &skeleton, const Motion &given, const Fit &fit, const Body &body,
           std::span<const Spacing> spacings, WorkerPool &pool)
        : motion(given.fps, given.frameCount, body.figure.relaxed()), gaps(given.frameCount), ways(given.frameCount)
    {
        const double rise =
            fit.isCongruent ? 0 : -body.feet[0].box().min().y() - fit.scale * (fit.floor + ankleHeight(fit.figure));
        const PoseCopier shared(fit.figure, body.figure, rise, fit.isCongruent);
        std::vector<bool> isCopied(body.figure.skeleton().size());
        for (const int bone : shared.bones())
            isCopied[bone] = true;
        const Poser first(body.figure, motion, isCopied);
        first.unpack(motion);
        pool.runOnFrames(given.frameCount, [&](FrameRange frames) {
            PoseCopier copier = shared;
            Poser poser = first;
            Pose pose;
            ModelPose model;
            ModelPose seen;
            for (int frame = frames.first; frame <= frames.last; ++frame) {
                given.read(frame, pose);
                model.set(skeleton, pose);
                fit.figure.read(model, fit.turn, seen);
                copier.copy(seen, spacings[frame], poser.local);
                poser.write(frame, motion);
                gaps[frame] = {fit.figure, seen};
                ways[frame] = limbWaysOf(fit.figure.body(), seen);
            }
        });
    }

    Motion motion;
    std::vector<HandGap> gaps;
    std::vector<LimbWays> ways;
};

/// The user's stances, in each lap of a motion that may be the source's repeated.
std::optional<std::vector<Stance>> stancesIn(const Performance &source, const Motion &motion)
{
    if (!source.stances || motion.frameCount == source.motion.frameCount)
        return source.stances;
    const std::array<FrameMask, 2> planted = plantedFrames(*source.stances, source.motion.frameCount);
    std::vector<Stance> stances;
    for (int side = 0; side < 2; ++side) {
        for (const FrameRange run : runsOf({0, motion.frameCount - 1}, [&](int frame) {
                 return planted[side][frame % (source.motion.frameCount - 1)];
             }))
            stances.push_back({side, run});
    }
    std::ranges::stable_sort(stances, {}, [](const Stance &stance) { return stance.frames.first; });
    return stances;
}

Holds holdsOf(const Performance &source, const Motion &motion, const Fit &fit)
{
    const bool isKeyed = source.isKeyed && !source.stances;
    if (source.skeleton.humanoid.hasLegs() && source.skeleton.humanoid.hasArms())
        return {Footwork(BodyTracks(source.skeleton, motion, fit.floor), stancesIn(source, motion)), fit.scale,
                fit.turn, isKeyed};
    // The detector needs the knees that the rig lacks.
    PoseCopier copier(fit.figure, fit.figure, 0, true);
    Pose pose = fit.figure.relaxed();
    Motion own(motion.fps, motion.frameCount, pose);
    ModelPose seen;
    forEachPose(source.skeleton, motion, [&](int frame, const ModelPose &model) {
        fit.figure.read(model, Quaternion::Identity(), seen);
        copier.copy(seen, {}, pose);
        own.setPose(frame, pose);
    });
    return {Footwork(BodyTracks(fit.figure.skeleton(), own, fit.floor), stancesIn(source, motion)), fit.scale, fit.turn,
            isKeyed};
}

/// From the figure's motion to the rig's. It is measured on the way.
Retargeted finished(const Body &body, const Motion &motion, std::span<const LimbWays> ways, Gauge gauge,
                    bool spreadsTwist, WorkerPool &pool)
{
    const Figure &figure = body.figure;
    Twists twists(figure);
    std::vector<bool> isMoved = twists.turned();
    for (int bone = 0; bone < std::ssize(isMoved); ++bone) {
        const std::span<const Quaternion> rotations = motion.rotations[bone].stored();
        isMoved[bone] =
            isMoved[bone] || rotations.size() > 1 || rotations[0].coeffs() != figure.relaxed().rotations[bone].coeffs();
    }
    const std::vector<bool> isNeeded = figure.needed(std::move(isMoved));
    Retargeted made;
    pool.runBoth(
        [&] {
            Poser poser(figure, motion);
            for (int frame = 0; frame < motion.frameCount; ++frame) {
                poser.pose(frame);
                gauge.add(poser.model, ways[frame]);
            }
        },
        [&] {
            Poser poser(figure, motion, isNeeded);
            Pose local = figure.start(body.even);
            ModelPose scratch(body.even, local);
            for (int frame = 0; frame < motion.frameCount; ++frame) {
                poser.pose(frame);
                if (spreadsTwist)
                    twists.spread(poser.model);
                figure.write(body.even, poser.model, isNeeded, local, scratch);
                if (frame == 0)
                    made.motion = Motion(motion.fps, motion.frameCount, local);
                made.motion.setPose(frame, local);
            }
        });
    for (std::size_t bone = 0; bone < made.motion.scales.size(); ++bone)
        made.motion.scales[bone] = {motion.frameCount, body.rig.reference().scales[bone]};
    made.quality = gauge.quality();
    made.quality.speed *= (body.stretch.linear() * (yaw(figure.facing()) * Vector3::UnitZ())).norm();
    made.footprints = gauge.footprints();
    for (Footprint &print : made.footprints) {
        print.heel = body.stretch * Vector3(yaw(body.figure.facing()) * print.heel);
        print.toe = body.stretch * Vector3(yaw(body.figure.facing()) * print.toe);
    }
    return made;
}

} // namespace

std::vector<Pose> somePoses(const Motion &motion, int most)
{
    const int count = std::min(motion.frameCount, most);
    std::vector<Pose> poses(count);
    for (int at = 0; at < count; ++at)
        motion.read(static_cast<int>((at + 0.5) * motion.frameCount / count), poses[at]);
    return poses;
}

double floorOf(const Performance &source, const Figure &figure)
{
    std::vector<Positions> positions;
    ModelPose model;
    for (const Pose &pose : somePoses(source.motion)) {
        figure.read({source.skeleton, pose}, Quaternion::Identity(), model);
        positions.push_back(model.positions);
    }
    return floorHeight(figure.skeleton(), figure.body(), positions);
}

Result<Retargeted> retarget(const Performance &source, const Body &body, const Options &options, Progress &progress)
{
    if (source.motion.frameCount * static_cast<qint64>(body.rig.size()) > maxPoses)
        return Diagnostic{tooMany(maxPoses, "joints times frames in this motion")};
    const Fit fit(source, body);
    const std::optional<Lap> lap = lapOf(source.skeleton, source.motion);
    const std::optional<Repeated> repeated =
        lap ? std::optional(Repeated(source.skeleton, source.motion, *lap)) : std::nullopt;
    const Motion &given = repeated ? repeated->motion : source.motion;
    const FrameRange kept = repeated ? repeated->cycle : FrameRange{0, given.frameCount - 1};

    std::vector<Spacing> spacings(given.frameCount);
    for (int frame = 0; options.spacing && frame < given.frameCount; ++frame)
        spacings[frame] = options.spacing((std::clamp(frame, kept.first, kept.last) - kept.first) / given.fps);
    WorkerPool pool;
    Copied copied(source.skeleton, given, fit, body, spacings, pool);
    Motion &motion = copied.motion;
    const Holds holds = holdsOf(source, given, fit);
    if (options.keepsContacts && progress.report(0.3))
        fitArms(body, copied.gaps, motion, pool);
    if (options.keepsContacts && progress.report(0.6))
        ground(body, holds, motion, pool);
    if (!progress.report(0.8))
        return cancelled();

    motion.crop(kept.first, kept.count());
    const Spacing first = spacings[kept.first];
    const Spacing last = spacings[kept.last];
    if (lap && options.keepsContacts && first.stance == last.stance && first.arms == last.arms)
        closeLap(body.figure.skeleton(), {lap->turn, fit.scale * (fit.turn * lap->shift)}, motion);
    Retargeted made = finished(body, motion, std::span(copied.ways).subspan(kept.first),
                               Gauge(body, holds, motion.fps, kept.first), !fit.isCongruent, pool);
    Warnings warnings = warningsOf(body.figure);
    if (options.keepsContacts && warnings.empty() && made.quality.drift > 0.01 * fit.scale)
        warnings.push_back(
            {"the feet slide too far in the motion to be planted, so they still slide on the character"});
    return {std::move(made), std::move(warnings)};
}

Player::Player(std::shared_ptr<const Body> body, Retargeted retargeted, bool holdsFeet)
    : m_body(std::move(body)), m_retargeted(std::move(retargeted))
{
    const Skeleton &rig = m_body->rig;
    const auto isChain = [&](const Limb &leg) {
        return isWithin(rig, leg.end, leg.middle) && isWithin(rig, leg.middle, leg.upper);
    };
    if (holdsFeet && rig.humanoid.hasLegs() && std::ranges::all_of(rig.humanoid.legs, isChain))
        m_planter.emplace(rig, modelPoses(rig, somePoses(m_retargeted.motion, 24)));
}

BodyState Player::pose(double time, const Cues & /*cues*/, Pose &pose, ModelPose & /*scratch*/) const
{
    const Motion &motion = m_retargeted.motion;
    const double at = std::clamp<double>(time * motion.fps, 0, motion.frameCount - 1);
    const int frame = std::min(static_cast<int>(at + sameTime * motion.fps), motion.frameCount - 1);
    motion.read(frame, pose);
    if (at - frame > sameTime * motion.fps) {
        thread_local Pose next;
        motion.read(frame + 1, next);
        pose.blend(next, at - frame);
    }
    BodyState state{.feet = {Footing::Lifted, Footing::Lifted}};
    const std::vector<Footprint> &prints = m_retargeted.footprints;
    // They are in the order of landing, so each foot's last is the first of its own that is met going back.
    std::array<bool, 2> isKnown{};
    for (auto print = std::ranges::upper_bound(prints, time + sameTime, {}, &Footprint::from);
         print != prints.begin() && !(isKnown[0] && isKnown[1]);) {
        --print;
        if (!std::exchange(isKnown[print->side], true) && time <= print->to + sameTime)
            state.feet[print->side] = Footing::Planted;
    }
    return state;
}

} // namespace marey::animation::retarget
