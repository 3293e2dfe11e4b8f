#include "model/sources/retarget/Arms.h"

#include "model/animation/Runs.h"
#include "model/animation/Smooth.h"
#include "model/sources/retarget/Poser.h"

namespace marey::animation::retarget {

namespace {

using kinematics::directionOr;
using kinematics::toRadians;

/// An adult's metres from the shoulder to the wrist.
constexpr double adultArm = 0.55;

/// For each side, by frame, in the axes of the chest.
using Pushes = std::array<Positions, 2>;

/// From 0 for a body as slim as a performer's, to 1. Where the slim one is touched, so was the performer's: a hand lies
/// on a hip, or in the lap. That looks better a little too deep than flung away, so it is only nudged.
double stoutnessOf(const Body &body)
{
    return ease(body.girth, 0.4, 0.48);
}

class ArmFitter
{
public:
    ArmFitter(const Body &body, std::span<const HandGap> gaps, Motion &motion, WorkerPool &pool)
        : m_body(body),
          m_skeleton(body.figure.skeleton()),
          m_arms(body.figure.body().arms),
          m_chest(trunkOf(body.figure.body()).back()),
          m_gaps(gaps),
          m_motion(motion),
          m_pool(pool),
          m_mostPush(body.figure.armLength() * std::lerp(0.06, 1.0, stoutnessOf(body)))
    {}

    /// Swings each arm about its shoulder until the elbow is clear. Flesh gives, so half of its thickness may sink in.
    void clearElbows()
    {
        const Pushes pushes = measure([&](int /*frame*/, int side, const ModelPose &model) {
            const Limb &arm = m_arms[side];
            const Vector3 &elbow = model.positions[arm.middle];
            static const Points itself = Points::Zero(1, 3);
            return pushOut(side, model, itself, elbow, m_body.forearmRadius / 2, 0,
                           (elbow - model.positions[arm.upper]).normalized(), 0);
        });
        apply(pushes, [&](int side, const Vector3 &push, Pose &pose, ModelPose &model) {
            const Limb &arm = m_arms[side];
            const Vector3 upper = model.positions[arm.middle] - model.positions[arm.upper];
            const Quaternion swing = shortestArc(upper.normalized(), (upper + push).normalized());
            pose.rotations[arm.upper] =
                model.localRotation(m_skeleton, pose, arm.upper, swing * model.rotations[arm.upper]);
        });
    }

    /// Fingers that only brush the body are lifted by the wrist, and leave the arm as it was.
    void bendWrists()
    {
        const double mostBend = toRadians(22);
        const auto along = [&](int side, const ModelPose &model) {
            return model.rotations[m_arms[side].end] * Vector3(side == 0 ? 1 : -1, 0, 0);
        };
        const Pushes pushes = measure([&](int frame, int side, const ModelPose &model) -> Vector3 {
            return (1 - m_gaps[frame].closeness) * pushHandOut(frame, side, model, along(side, model));
        });
        apply(pushes, [&](int side, const Vector3 &push, Pose &pose, ModelPose &model) {
            const int hand = m_arms[side].end;
            const Vector3 turn = along(side, model).cross(push) / (0.6 * handSize(side) + 1e-9);
            const Quaternion bend =
                fromRotationVector(mostBend * std::tanh(turn.norm() / mostBend) * directionOr(turn, Vector3::Zero()));
            if (m_skeleton[hand].isJoint())
                pose.rotations[hand] = model.localRotation(m_skeleton, pose, hand, bend * model.rotations[hand]);
        });
    }

    /// False if they were clear already.
    bool clearHands()
    {
        Pushes pushes = measure([&](int frame, int side, const ModelPose &model) {
            const Limb &arm = m_arms[side];
            // An arm that is nearly straight is swung, since any change of its length would jerk the elbow.
            const double straightness = ease(m_body.arms.bones(side, model).bend(), toRadians(70), toRadians(25));
            return pushHandOut(frame, side, model,
                               std::sqrt(straightness) *
                                   (model.positions[arm.end] - model.positions[arm.upper]).normalized());
        });
        for (int frame = 0; frame < m_motion.frameCount; ++frame) {
            // Hands that touch go together, as far as the deeper one must.
            const Vector3 both = std::max(pushes[0][frame].norm(), pushes[1][frame].norm()) *
                                 directionOr(pushes[0][frame] + pushes[1][frame], Vector3::Zero());
            for (Positions &own : pushes)
                own[frame] += m_gaps[frame].closeness * (both - own[frame]);
        }
        return apply(pushes, [&](int side, const Vector3 &push, Pose &pose, ModelPose &model) {
            moveWrist(side, push, 0.7, pose, model);
        });
    }

    void joinHands()
    {
        forEachFrame(m_pool, m_body.figure, m_motion, [&](int frame, Poser &poser) {
            const auto &[gap, closeness] = m_gaps[frame];
            if (closeness == 0)
                return;
            poser.pose(frame);
            ModelPose &model = poser.model;
            const std::array wrists{model.positions[m_arms[0].end], model.positions[m_arms[1].end]};
            const Vector3 half = (m_body.figure.armLength() * gap - wrists[0] + wrists[1]) / 2;
            std::array<Vector3, 2> moves{half, -half};
            // Between wide shoulders they meet nearer to the chest.
            for (int round = 0; round < 12; ++round) {
                const int side = round % 2;
                const kinematics::TwoBones bones = m_body.arms.bones(side, model);
                const Vector3 reach = wrists[side] + moves[side] - model.positions[m_arms[side].upper];
                const Vector3 excess = std::max(0.0, reach.norm() - bones.reach(bones.bend() / 2)) * reach.normalized();
                moves = {moves[0] - excess, moves[1] - excess};
            }
            for (int side = 0; side < 2; ++side)
                moveWrist(side, closeness * moves[side], 0.4, poser.local, model);
            poser.write(frame, m_motion);
        });
    }

private:
    /// The elbow keeps at least this share of its bend.
    void moveWrist(int side, const Vector3 &by, double keptBend, Pose &pose, ModelPose &model) const
    {
        const Limb &arm = m_arms[side];
        const kinematics::TwoBones bones = m_body.arms.bones(side, model);
        FootTarget target{model.positions[arm.end] + by, model.rotations[arm.end]};
        const double needed = bones.bendFor((target.ankle - model.positions[arm.upper]).norm());
        target.bend = m_body.figure.isStiff(arm) ? bones.bend()
                                                 : bones.bend() + std::max(needed - std::abs(bones.bend()),
                                                                           (keptBend - 1) * std::abs(bones.bend()));
        m_body.arms.plant(m_skeleton, side, target, pose, model);
    }

    /// Metres from the wrist.
    double handSize(int side) const
    {
        const Eigen::AlignedBox3d &box = m_body.hands[side].box();
        return box.min().cwiseAbs().cwiseMax(box.max().cwiseAbs()).norm();
    }

    Vector3 pushHandOut(int frame, int side, const ModelPose &model, const Vector3 &barred) const
    {
        thread_local Points points;
        m_body.hands[side].place(turnsOf(m_arms[side], model), points);
        return pushOut(side, model, points, model.positions[m_arms[side].end], 0, handSize(side), barred,
                       m_gaps[frame].closeness);
    }

    /// The move that takes the points, which lie within `size` of `place`, out of every hull. It has no part along
    /// `barred`.
    [[gnu::flatten]] Vector3 pushOut(int side, const ModelPose &model, const Points &points, const Vector3 &place,
                                     double radius, double size, const Vector3 &barred, double closeness) const
    {
        thread_local Points inHull;
        const Vector3 leaning =
            model.rotations[m_chest] * Vector3((1 - closeness) * (side == 0 ? 1 : -1), 0, closeness);
        Vector3 sum = Vector3::Zero();
        double furthest = 0;
        for (const Hull &hull : m_body.hulls) {
            const Quaternion back = model.rotations[hull.bone].conjugate();
            const Vector3 local = back * Vector3(place - model.positions[hull.bone]);
            if (!hull.isNear(local, size + radius))
                continue;
            const Eigen::Matrix3f turn = back.toRotationMatrix().cast<float>();
            inHull.resize(points.rows(), 3);
            for (int axis = 0; axis < 3; ++axis)
                inHull.col(axis) =
                    (points.col(0) * turn(axis, 0) + points.col(1) * turn(axis, 1) + points.col(2) * turn(axis, 2))
                        .array() +
                    static_cast<float>(local[axis]);
            // From deep inside, an arm takes its own side.
            Vector3 move = hull.escape(inHull, radius, back * barred, 0.15 * hull.size * (back * leaning));
            if (hull.bone != m_body.figure.body().head)
                move = m_mostPush * std::tanh(move.norm() / m_mostPush) * directionOr(move, Vector3::Zero());
            sum += back.conjugate() * move;
            furthest = std::max(furthest, move.norm());
        }
        return std::min(furthest, 0.5 * m_body.figure.armLength()) * directionOr(sum, Vector3::Zero());
    }

    template <typename Push>
    Pushes measure(const Push &push)
    {
        Pushes pushes{Positions(m_motion.frameCount), Positions(m_motion.frameCount)};
        forEachFrame(m_pool, m_body.figure, m_motion, [&](int frame, Poser &poser) {
            poser.pose(frame);
            for (int side = 0; side < 2; ++side)
                pushes[side][frame] = poser.model.rotations[m_chest].conjugate() * push(frame, side, poser.model);
        });
        return pushes;
    }

    /// Each push sets in before it is needed, and dies away after. False if none is worth making.
    template <typename Move>
    bool apply(Pushes pushes, const Move &move)
    {
        const int radius = framesIn(0.1, m_motion.fps, m_motion.frameCount);
        bool isNeeded = false;
        for (Positions &own : pushes) {
            std::vector<double> lengths(own.size());
            std::ranges::transform(own, lengths.begin(), [](const Vector3 &push) { return push.norm(); });
            const double most = std::ranges::max(lengths);
            isNeeded = isNeeded || most > 0.004 * m_body.figure.armLength();
            if (most == 0)
                continue;
            lengths = envelope(lengths, radius);
            own = blurred(own, 2 * radius);
            for (std::size_t frame = 0; frame < own.size(); ++frame)
                own[frame] = lengths[frame] * directionOr(own[frame], Vector3::Zero());
            // Where one push gives way to its opposite, that would jump.
            own = blurred(own, radius);
        }
        if (!isNeeded)
            return false;
        forEachFrame(m_pool, m_body.figure, m_motion, [&](int frame, Poser &poser) {
            if (pushes[0][frame].isZero(0) && pushes[1][frame].isZero(0))
                return;
            poser.pose(frame);
            for (int side = 0; side < 2; ++side) {
                if (!pushes[side][frame].isZero(0))
                    move(side, poser.model.rotations[m_chest] * pushes[side][frame], poser.local, poser.model);
            }
            poser.write(frame, m_motion);
        });
        return true;
    }

    const Body &m_body;
    const Skeleton &m_skeleton;
    const std::array<Limb, 2> &m_arms;
    int m_chest;
    std::span<const HandGap> m_gaps;
    Motion &m_motion;
    WorkerPool &m_pool;
    /// Metres, in one round, out of the trunk or a leg.
    double m_mostPush;
};

} // namespace

HandGap::HandGap(const Figure &figure, const ModelPose &model)
{
    const auto &[left, right] = figure.body().arms;
    gap = (model.positions[left.end] - model.positions[right.end]) / figure.armLength();
    const Vector3 toPalm = 0.15 * Vector3::UnitX();
    const Vector3 palms = gap + model.rotations[left.end] * toPalm + model.rotations[right.end] * toPalm;
    closeness = ease(adultArm * std::min(gap.norm(), palms.norm()), 0.4, 0.18);
}

void fitArms(const Body &body, std::span<const HandGap> gaps, Motion &motion, WorkerPool &pool)
{
    constexpr int mostRounds = 4;
    ArmFitter fitter(body, gaps, motion, pool);
    if (!body.hulls.empty())
        fitter.clearElbows();
    fitter.joinHands();
    if (body.hulls.empty())
        return;
    fitter.bendWrists();
    for (int round = 0; round < (stoutnessOf(body) > 0 ? mostRounds : 1) && fitter.clearHands();)
        ++round;
}

} // namespace marey::animation::retarget
