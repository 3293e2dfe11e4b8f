// The repairs that move the whole body and bend nothing.
#include "model/animation/Smooth.h"
#include "model/contacts/Slip.h"
#include "model/repair/feet/Feet.h"

namespace marey::animation::repair {

namespace {

/// For an adult, in metres a second: the lasting slip that longer or shorter strides can make up for.
constexpr double stretchSpeed = 0.3;

/// `change` gives a move in the world for each frame.
template <typename Change>
void moveBody(Subject &subject, int mover, const Change &change)
{
    std::vector<Quaternion> rotations;
    rotations.reserve(subject.frameCount());
    Pose pose = subject.skeleton.rest;
    forEachPose(subject.skeleton, subject.motion, [&](int frame, const ModelPose &model) {
        const kinematics::Transform by = change(frame);
        setInModel(subject.skeleton, model, mover, by * model.positions[mover],
                   Quaternion(by.linear()) * model.rotations[mover], pose);
        subject.motion.translations[mover].set(frame, pose.translations[mover]);
        rotations.push_back(pose.rotations[mover]);
    });
    subject.setRotations(mover, 0, rotations);
}

/// `reach` is the metres by which a foot can be lifted afterwards.
FloorFit floorUnder(const Footwork &work, double reach)
{
    if (work.stances.empty()) {
        // One who never stands is only lifted out of the floor.
        const double low =
            std::min({0.0, quantile(work.tracks.feet[0].heights, 0.1), quantile(work.tracks.feet[1].heights, 0.1)});
        return {.plane = {{0, low, 0}}, .gain = -low};
    }
    FloorFit fit = work.floor.value_or(FloorFit());
    double deepest = 0;
    for (int side = 0; side < 2; ++side) {
        for (int frame = 0; frame < work.tracks.frameCount; ++frame)
            deepest = std::max(deepest, -fit.plane.heightOf(footholdAt(work.tracks, side, frame)));
    }
    // It is better left a little high than have its deepest step pushed out of reach.
    if (const double spared = deepest - 0.85 * reach; spared > 0 && spared < std::min(reach / 2, fit.plane.point.y()))
        fit.plane.point.y() -= spared;
    return fit;
}

} // namespace

bool level(Subject &subject, Baseline &baseline, const Options &options, double leastGain, Effect &effect)
{
    const int mover = moverOf(subject.skeleton, subject.motion);
    kinematics::Transform whole = kinematics::Transform::Identity();
    int passes = 0;
    // The stances are found better once the floor is roughly level.
    for (bool isSteep = true; isSteep && passes < 3; ++passes) {
        const FloorFit fit = floorUnder(footworkOf(subject, options), options.maxMove / subject.maxMoveFor(1));
        if (fit.gain <= leastGain)
            break;
        const Vector3 pivot = fit.plane.point + options.floor * Vector3::UnitY();
        const Vector3 axis = kinematics::directionOr(Vector3::UnitY().cross(fit.plane.slope), Vector3::UnitX());
        kinematics::Transform by(Eigen::Translation3d(pivot - fit.plane.point.y() * Vector3::UnitY()) *
                                 Eigen::AngleAxisd(std::atan(fit.plane.slope.norm()), axis) *
                                 Eigen::Translation3d(-pivot));
        moveBody(subject, mover, [&](int) { return by; });
        baseline.level(mover, by);
        whole = by * whole;
        effect.shift -= fit.plane.point.y();
        isSteep = fit.plane.slope.norm() > 0.05;
    }
    effect.tilt = kinematics::toDegrees(Eigen::AngleAxisd(whole.linear()).angle());
    return passes > 0;
}

Moves glideMoves(const Subject &subject, const Footwork &work)
{
    Moves slips(subject.frameCount(), Vector3::Zero());
    std::vector<int> counts(subject.frameCount());
    for (const Stance &stance : work.stances) {
        const Positions slipped = slipOf(work.tracks, stance);
        for (int frame = stance.frames.first, at = 0; frame < stance.frames.last; ++frame, ++at)
            slips[frame] += (slipped[at + 1] - slipped[at] - slips[frame]) / ++counts[frame];
    }
    slips = blurred(slips, subject.framesIn(0.5));
    const double allowed = stretchSpeed * subject.scale / subject.motion.fps;
    Moves moves(subject.frameCount(), Vector3::Zero());
    for (int frame = 1; frame < subject.frameCount(); ++frame)
        moves[frame] = moves[frame - 1] - (1 - allowed / std::max(slips[frame - 1].norm(), allowed)) * slips[frame - 1];
    return moves;
}

double stopGliding(Subject &subject, const Footwork &work, double maxMove)
{
    const Moves moves = glideMoves(subject, work);
    // Within the default limit the travel always stays.
    if (const double needed = subject.maxMoveFor(extentOf(moves)); needed <= Options().maxMove || needed > maxMove)
        return 0;
    moveBody(subject, moverOf(subject.skeleton, subject.motion),
             [&](int frame) { return kinematics::Transform(Eigen::Translation3d(moves[frame])); });
    return moves.back().norm();
}

} // namespace marey::animation::repair
