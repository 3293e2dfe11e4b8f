#include "model/animation/Smooth.h"
#include "model/contacts/Planter.h"
#include "model/repair/Feet.h"

namespace marey::animation::repair {

namespace {

using Moves = std::vector<Vector3>;

/// Seconds over which a foot's correction dies away in the air, and over which the correction's speed does.
constexpr double fadeTime = 0.5;
constexpr double coastTime = 0.12;
/// For an adult, in metres: how far the feet may be moved before the body goes along.
constexpr double slack = 0.1;
/// For an adult, in metres: how far under and over the floor a settled foot may be. The play keeps the noise of the
/// toes out of the knee.
constexpr double sinkage = 0.002;
constexpr double clearance = 0.007;
/// Radians. A knee is not straightened further than this, since near straight it snaps.
constexpr double leastBend = 0.16;

/// For an adult, in metres a second: the lasting slip that longer or shorter strides can make up for.
constexpr double stretchSpeed = 0.3;

/// Moves the whole body in this frame, whose pose is `model`.
void carry(Subject &subject, int mover, const ModelPose &model, int frame, const Vector3 &move)
{
    subject.motion.translations[mover].byFrame()[frame] += model.toParent(subject.skeleton, mover) * move;
}

/// Takes out of the body's travel the slip that its legs could only make up for by lunging.
void stopGliding(Subject &subject, const Feet &feet, const std::vector<Hold> &holds)
{
    Moves slips(subject.frameCount(), Vector3::Zero());
    std::vector<int> counts(subject.frameCount());
    for (const Hold &held : holds) {
        const auto [side, frames] = held.contact;
        for (int frame = frames.first; frame < frames.last; ++frame)
            slips[frame] += (feet.slip(side, frame, subject.scale) - slips[frame]) / ++counts[frame];
    }
    slips = blurred(slips, subject.framesIn(0.5));
    const double allowed = stretchSpeed * subject.scale / subject.motion.fps;
    const int mover = moverOf(subject.skeleton, subject.motion);
    Vector3 move = Vector3::Zero();
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        if (!move.isZero(0))
            carry(subject, mover, ModelPose(subject.skeleton, subject.motion.pose(frame)), frame, move);
        move -= (1 - allowed / std::max(slips[frame].norm(), allowed)) * slips[frame];
    }
}

/// Fills in what moves the foot during a contact.
void hold(const Subject &subject, const Feet &feet, const Hold &held, Moves &moves)
{
    const auto [side, frames] = held.contact;
    if (held.sticks) {
        Vector3 sum = Vector3::Zero();
        for (int frame = frames.first; frame < frames.last; ++frame) {
            moves[frame + 1] = moves[frame] - feet.slip(side, frame, 0.025 * subject.scale);
            sum += moves[frame + 1];
        }
        for (int frame = frames.first; frame <= frames.last; ++frame)
            moves[frame] -= sum / frames.count();
    }
    if (held.settles) {
        const auto first = feet.sides[side].heights.begin() + frames.first;
        const std::vector<double> calm = blurred(std::vector(first, first + frames.count()), subject.framesIn(0.05));
        for (int at = 0; at < frames.count(); ++at) {
            const double wanted = std::clamp(calm[at], 0.0, 0.7 * clearance * subject.scale) - calm[at];
            moves[frames.first + at].y() =
                std::clamp(wanted, -sinkage * subject.scale - first[at], clearance * subject.scale - first[at]);
        }
    }
}

/// Carries a contact's correction on from its `edge` into a swing that lasts `length` frames in this direction.
void release(const Subject &subject, FrameRange contact, int direction, int length, Moves &moves)
{
    const int edge = direction > 0 ? contact.last : contact.first;
    const Vector3 speed = contact.count() > 1 ? onGround(moves[edge] - moves[edge - direction]) : Vector3::Zero();
    const double fade = std::min<double>(length, fadeTime * subject.motion.fps);
    const double coast = std::min<double>(length, coastTime * subject.motion.fps);
    for (int away = 1; away < fade; ++away) {
        const int frame = edge + direction * away;
        if (frame < 0 || frame >= subject.frameCount())
            return;
        moves[frame] += ease(away, fade, 0) * moves[edge] + away * std::pow(std::max(1 - away / coast, 0.0), 2) * speed;
    }
}

Moves footMoves(const Subject &subject, const Feet &feet, int side, const std::vector<Hold> &holds)
{
    Moves moves(subject.frameCount(), Vector3::Zero());
    std::vector<FrameRange> contacts;
    for (const Hold &held : holds) {
        if (held.contact.side != side)
            continue;
        hold(subject, feet, held, moves);
        contacts.push_back(held.contact.frames);
    }
    constexpr int endless = std::numeric_limits<int>::max();
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const FrameRange own = contacts[at];
        release(subject, own, -1, at > 0 ? own.first - contacts[at - 1].last : endless, moves);
        release(subject, own, 1, at + 1 < contacts.size() ? contacts[at + 1].first - own.last : endless, moves);
    }
    return moves;
}

/// Lifts the foot over the floor in the frames of `cleared`, and wherever the moves would have sunk it.
void clearFloor(const Subject &subject, const Foot &foot, int side, const std::vector<Hold> &holds,
                const std::vector<FrameRange> &cleared, Moves &moves)
{
    const int count = subject.frameCount();
    const int radius = subject.framesIn(0.06);
    std::vector<double> least(count);
    std::ranges::transform(foot.heights, least.begin(), [](double height) { return std::min(height, 0.0); });
    for (const FrameRange frames : cleared)
        std::fill_n(least.begin() + frames.first, frames.count(), 0.0);
    std::vector<double> leeway(count, 1);
    for (const Hold &held : holds) {
        const FrameRange frames = held.contact.frames;
        if (held.contact.side != side || !held.settles)
            continue;
        for (int frame = std::max(frames.first - radius, 0); frame <= std::min(frames.last + radius, count - 1);
             ++frame)
            leeway[frame] =
                std::min(leeway[frame], ease(std::max(frames.first - frame, frame - frames.last), 0, radius));
    }
    std::vector<double> needs(count);
    for (int frame = 0; frame < count; ++frame)
        needs[frame] = std::max(least[frame] - sinkage * subject.scale - foot.heights[frame] - moves[frame].y(), 0.0);
    const std::vector<double> lifts = envelope(needs, radius);
    for (int frame = 0; frame < count; ++frame)
        moves[frame].y() += std::max(needs[frame], leeway[frame] * lifts[frame]);
}

/// The body goes with its feet only when they go far; the knees take up the rest.
Moves bodyMoves(const Subject &subject, const std::array<Moves, 2> &feet)
{
    Moves moves(subject.frameCount());
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        const Vector3 mean = (feet[0][frame] + feet[1][frame]) / 2;
        const double share = slack * subject.scale / std::max(onGround(mean).norm(), slack * subject.scale);
        moves[frame] = (1 - share) * onGround(mean);
        moves[frame].y() = ease(std::abs(mean.y()) / subject.scale, 0.01, 0.035) * mean.y();
    }
    return blurred(moves, subject.framesIn(0.15));
}

void lowerToReach(const Subject &subject, const Planter &planter, const Feet &feet, const std::array<Moves, 2> &moves,
                  Moves &body)
{
    std::vector<double> drops(subject.frameCount());
    for (int side = 0; side < 2; ++side) {
        const Foot &foot = feet.sides[side];
        for (int frame = 0; frame < subject.frameCount(); ++frame) {
            // A leg that is left alone may stay as straight as it is.
            const double bent = planter.leg(side).reach(leastBend);
            const double straighter = std::max((foot.tracks[0][frame] - foot.hips[frame]).norm() - bent, 0.0);
            const double reach = bent + straighter * ease(moves[side][frame].norm() / subject.scale, 0.005, 0.001);
            const Vector3 hip = foot.hips[frame] + body[frame];
            const Vector3 ankle = foot.tracks[0][frame] + moves[side][frame];
            // Sinking does nothing for a leg that is kicked out or lies flat.
            if ((hip - ankle).norm() > reach + 1e-9 && hip.y() - ankle.y() > reach / 2)
                drops[frame] = std::max(drops[frame], Planter::drop(hip, ankle, reach));
        }
    }
    drops = envelope(drops, subject.framesIn(0.1));
    for (int frame = 0; frame < subject.frameCount(); ++frame)
        body[frame].y() -= drops[frame];
}

/// Returns the furthest that a foot was moved.
double lockOnce(Subject &subject, const std::vector<Hold> &holds, const std::vector<FrameRange> &cleared, double floor,
                const Vector3 &belt)
{
    const Skeleton &skeleton = subject.skeleton;
    Feet feet(subject, floor);
    feet.belt = belt;
    std::array moves{footMoves(subject, feet, 0, holds), footMoves(subject, feet, 1, holds)};
    Moves body = bodyMoves(subject, moves);
    for (int side = 0; side < 2; ++side)
        clearFloor(subject, feet.sides[side], side, holds, cleared, moves[side]);

    std::vector<ModelPose> examples;
    for (int frame = 0; frame < subject.frameCount(); frame += 1 + subject.frameCount() / 200)
        examples.emplace_back(skeleton, subject.motion.pose(frame));
    const Planter planter(skeleton, examples);
    lowerToReach(subject, planter, feet, moves, body);

    const int mover = moverOf(subject.skeleton, subject.motion);
    std::map<int, std::vector<Quaternion>> rotations;
    double furthest = 0;
    ModelPose model;
    Pose pose;
    for (int frame = 0; frame < subject.frameCount(); ++frame) {
        subject.motion.read(frame, pose);
        model.set(skeleton, pose);
        const std::array footTurns{model.rotations[planter.leg(0).joints.end],
                                   model.rotations[planter.leg(1).joints.end]};
        carry(subject, mover, model, frame, body[frame]);
        pose.translations[mover] = subject.motion.translations[mover][frame];
        model.set(skeleton, pose);
        for (int side = 0; side < 2; ++side) {
            const Vector3 &move = moves[side][frame];
            furthest = std::max(furthest, move.norm());
            if ((move - body[frame]).norm() > 1e-9)
                planter.plant(skeleton, side, {feet.sides[side].tracks[0][frame] + move, footTurns[side]}, pose, model);
            const Limb &limb = planter.leg(side).joints;
            for (const int bone : {limb.upper, limb.middle, limb.end})
                rotations[bone].push_back(pose.rotations[bone]);
        }
    }
    for (const auto &[bone, turned] : rotations) {
        if (!skeleton[bone].isTip())
            subject.setRotations(bone, 0, turned);
    }
    return furthest;
}

} // namespace

void lockFeet(Subject &subject, const std::vector<Hold> &holds, const std::vector<FrameRange> &cleared, double floor)
{
    const Feet before(subject, floor);
    const Vector3 &belt = before.belt;
    // It moves all that follows, which the repair of a few steps must not.
    if (belt.isZero(0) && std::ranges::all_of(holds, &Hold::sticks))
        stopGliding(subject, before, holds);
    // An ankle with two rings cannot quite keep its foot's turn, which leaves a far smaller slip for the next pass.
    std::vector<Hold> left = holds;
    for (int pass = 0; pass < 4 && lockOnce(subject, left, cleared, floor, belt) > 1e-5; ++pass) {
        const Feet feet(subject, floor);
        for (Hold &held : left) {
            const auto isOff = [&](int frame) {
                const double height = feet.sides[held.contact.side].heights[frame] / subject.scale;
                return height < -1.2 * sinkage || height > 1.1 * clearance;
            };
            held.settles = held.settles && !runsOf(held.contact.frames, isOff).empty();
        }
    }
}

} // namespace marey::animation::repair
