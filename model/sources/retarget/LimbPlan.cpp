#include "model/sources/retarget/LimbPlan.h"

#include "model/animation/Runs.h"
#include "model/animation/Smooth.h"

namespace marey::animation::retarget {

namespace {

using kinematics::toRadians;

/// Seconds over which a correction dies away on either side of a hold, if no other is near.
constexpr double easing = 0.35;

/// All of a small value, and no more than `most` of a large one.
double upTo(double most, double value)
{
    return most * std::tanh(value / most);
}

/// Half of what a value has above zero and half of its size: the greater of it and zero, with the corner rounded off.
double roundedPositive(double value, double corner)
{
    return (value + std::sqrt(value * value + corner * corner)) / 2;
}

/// A foot's pitch, with the heel up; its heading; and its roll.
Vector3 footAngles(const Quaternion &rotation)
{
    const Matrix3 axes = rotation.toRotationMatrix();
    return {std::atan2(-axes(1, 2), axes(1, 1)), std::atan2(-axes(2, 0), axes(0, 0)),
            std::asin(std::clamp(axes(1, 0), -1.0, 1.0))};
}

} // namespace

LimbPlan::LimbPlan(const Body &body, bool isLeg, int side, std::vector<Hold> holds, Vector3 belt, bool staysAbove,
                   double fps, int frameCount)
    : m_body(body),
      m_planter(isLeg ? body.legs : body.arms),
      m_sole((isLeg ? body.feet : body.hands)[side]),
      m_limb(m_planter.leg(side).joints),
      m_side(side),
      m_holds(std::move(holds)),
      m_belt(std::move(belt)),
      m_staysAbove(staysAbove),
      m_fps(fps),
      m_copied(frameCount),
      m_turns(frameCount)
{
    for (const Hold &hold : m_holds)
        m_runs.push_back(hold.frames);
}

void LimbPlan::record(int frame, const ModelPose &model)
{
    const kinematics::TwoBones bones = m_planter.bones(m_side, model);
    m_copied[frame] = {model.positions[m_limb.upper], model.positions[m_limb.end], bones,
                       m_body.figure.isStiff(m_limb) ? 0 : roundedPositive(bones.bend(), toRadians(8))};
    m_turns[frame] = turnsOf(m_limb, model);
}

bool LimbPlan::nearsGround() const
{
    const double near = m_sole.box().diagonal().norm() + 0.15 * m_body.size();
    return !m_holds.empty() ||
           std::ranges::any_of(m_copied, [&](const Copied &copied) { return copied.end.y() < near; });
}

void LimbPlan::settle()
{
    // Up to about these angles, a planted foot's pitch, swivel and roll are the capture's errors.
    const Vector3 slack(toRadians(4), toRadians(14), toRadians(12));
    constexpr double mostToeBend = toRadians(50);
    if (!m_body.figure.skeleton()[m_limb.end].isJoint())
        return;
    // A foot that is long for its leg pitches less, or rolling on it would fold the knee.
    constexpr double usualFoot = 0.26;
    const double damping =
        1 - std::min(1.0, usualFoot * m_body.figure.legLength() / std::max(m_sole.box().max().z(), 1e-9));
    Positions angles(frameCount());
    for (int frame = 0; frame < frameCount(); ++frame) {
        angles[frame] = footAngles(m_turns[frame][1]);
        for (int axis = 0; axis < 2 && frame > 0; ++axis)
            angles[frame][axis] = angles[frame - 1][axis] + wrapped(angles[frame][axis] - angles[frame - 1][axis]);
    }
    const Positions steady = blurred(angles, static_cast<int>(0.03 * m_fps));
    Positions changes(frameCount());
    std::vector<double> curls(frameCount());
    std::vector<FrameRange> planted;
    for (const Hold &hold : m_holds) {
        if (hold.glide.empty())
            planted.push_back(hold.frames);
    }
    for (const FrameRange run : m_runs)
        std::fill_n(curls.begin() + run.first, run.count(), 1);
    for (const FrameRange run : planted) {
        std::vector<double> headings;
        for (int frame = run.first; frame <= run.last; ++frame)
            headings.push_back(steady[frame].y());
        const Vector3 flat(0, quantile(std::move(headings), 0.5), 0);
        for (int frame = run.first; frame <= run.last; ++frame) {
            Vector3 off = steady[frame] - flat;
            off.x() = wrapped(off.x());
            changes[frame] = steady[frame] - angles[frame] - slack.binaryExpr(off, &upTo);
        }
    }
    bridge<Vector3>(changes, planted, m_fps, easing / 2, Vector3::Zero());
    bridge(curls, m_runs, m_fps, easing / 2, 0.0);
    for (int frame = 0; frame < frameCount(); ++frame) {
        auto &[shin, foot, toes] = m_turns[frame];
        Vector3 &change = changes[frame];
        change.x() -= damping * std::sin(angles[frame].x() + change.x());
        const Vector3 ahead = yaw(angles[frame].y()) * Vector3::UnitZ();
        foot = yaw(change.y()) * fromRotationVector(change.z() * ahead) * foot *
               fromRotationVector(change.x() * Vector3::UnitX());
        // The toes stay on the ground until they can bend no further, unless the foot lies on its instep.
        const double pitch = std::max(wrapped(angles[frame].x() + change.x()), 0.0);
        const double bend =
            pitch / std::pow(1 + std::pow(pitch / mostToeBend, 4), 0.25) * ease(pitch, toRadians(140), toRadians(100));
        toes = m_limb.ball == noBone ? foot : foot * fromRotationVector(-curls[frame] * bend * Vector3::UnitX());
    }
}

void LimbPlan::pin()
{
    m_goals.resize(frameCount());
    for (const Hold &hold : m_holds)
        pin(hold);
}

/// One vertex at a time stays where it is. It is one that touches, and of those one that the copied motion moves least.
void LimbPlan::pin(const Hold &hold)
{
    const auto [first, last] = hold.frames;
    const auto touch = static_cast<float>(0.002 * m_body.size());
    const auto fading = static_cast<float>(std::exp(-1 / (0.1 * m_fps)));
    Points points;
    Points before;
    Eigen::ArrayXf slips;
    Eigen::ArrayXf costs;
    Eigen::Index pinned = 0;
    Vector3 place = Vector3::Zero();
    Vector3 mean = Vector3::Zero();
    for (int frame = first; frame <= last; ++frame) {
        before.swap(points);
        m_sole.place(m_turns[frame], points);
        const float lowest = points.col(1).minCoeff();
        if (!hold.glide.empty()) {
            m_goals[frame] =
                onGround(m_copied[frame].end) + (hold.ground + hold.glide[frame - first] - lowest) * Vector3::UnitY();
            continue;
        }
        if (frame == first) {
            slips.setZero(points.rows());
        } else {
            const Eigen::Vector3f step = (m_copied[frame].end - m_copied[frame - 1].end - m_belt).cast<float>();
            const auto moved = [&](int axis) { return (points.col(axis) - before.col(axis)).array() + step[axis]; };
            slips = fading * slips + (moved(0).square() + moved(2).square()).sqrt();
            costs = slips + 20 * (points.col(1).array() - lowest - touch).max(0);
            if (Eigen::Index best = 0; costs.minCoeff(&best) < costs[pinned] - 2 * touch || frame == first + 1)
                pinned = best;
            place += m_belt - (points.row(pinned) - before.row(pinned)).cast<double>().transpose();
        }
        m_goals[frame] = {place.x(), hold.ground - lowest, place.z()};
        mean += onGround(m_copied[frame].end - place) / hold.frames.count();
    }
    if (!hold.glide.empty())
        return;
    // A foot that goes further than this is meant to slide, or could not be reached.
    const double most = std::max(0.12 * m_body.size(), 0.45 * m_sole.box().sizes().z());
    for (int frame = first; frame <= last; ++frame) {
        m_goals[frame] += mean;
        const Vector3 away = onGround(m_goals[frame] - m_copied[frame].end);
        if (const double excess = away.norm() - most; excess > 0)
            m_goals[frame] -= (excess - upTo(most, excess)) * away.normalized();
    }
}

void LimbPlan::voteOnRise(std::vector<double> &sums, std::vector<double> &weights) const
{
    const double handover = 0.1 * m_fps;
    for (const FrameRange run : m_runs) {
        for (int frame = run.first; frame <= run.last; ++frame) {
            const Vector3 miss = m_goals[frame] - m_copied[frame].end;
            const Vector3 way = (m_copied[frame].end - m_copied[frame].root).normalized();
            // A limb that lies level has little say, and no height mends its miss along the ground.
            const double weight =
                (0.02 + way.y() * way.y()) * ease((std::min(frame - run.first, run.last - frame) + 1) / handover);
            sums[frame] += weight * (miss.y() + onGround(miss).dot(way) * way.y() / (way.y() * way.y() + 0.1));
            weights[frame] += weight;
        }
    }
}

/// A limb may be somewhat straighter than it was copied, but never snaps straight.
double LimbPlan::leastBend(int frame) const
{
    return upTo(toRadians(25), 0.7 * m_copied[frame].bend);
}

void LimbPlan::limitRise(const std::vector<double> &rises, std::vector<double> &excess) const
{
    for (const FrameRange run : m_runs) {
        for (int frame = run.first; frame <= run.last; ++frame) {
            const Copied &copied = m_copied[frame];
            const double over =
                rises[frame] + Planter::drop(copied.root, m_goals[frame], copied.bones.reach(leastBend(frame)));
            const double steepness = ease((copied.root - copied.end).normalized().y(), 0.3, 0.6);
            excess[frame] = std::max(excess[frame], steepness * std::min(over, 0.2 * m_body.size()));
        }
    }
}

double LimbPlan::bendFor(int frame, double rise) const
{
    const Copied &copied = m_copied[frame];
    const double bend = copied.bones.bendFor((m_goals[frame] - copied.root - rise * Vector3::UnitY()).norm());
    return m_body.figure.isStiff(m_limb) ? 0 : std::max(bend, leastBend(frame) / 2);
}

/// A foot that is longer, or stands higher, than the source's would otherwise drag through the ground as it swings.
std::vector<double> LimbPlan::liftsOverGround() const
{
    const double reach = m_sole.box().diagonal().norm() + m_sole.box().center().norm();
    std::vector<double> depths(frameCount());
    std::vector<double> freedoms(frameCount());
    Points points;
    for (std::size_t next = 0; next <= m_holds.size(); ++next) {
        const Hold *before = next > 0 ? &m_holds[next - 1] : nullptr;
        const Hold *after = next < m_holds.size() ? &m_holds[next] : nullptr;
        const double ground = std::min(before ? before->ground : 0, after ? after->ground : 0);
        const int from = before ? before->frames.last : -1;
        const int to = after ? after->frames.first : frameCount();
        for (int frame = from + 1; frame < to; ++frame) {
            freedoms[frame] =
                ease(std::min(before ? frame - from : frameCount(), after ? to - frame : frameCount()) / (0.1 * m_fps));
            if (m_goals[frame].y() > ground + reach)
                continue;
            m_sole.place(m_turns[frame], points);
            // Deeper, it is meant to be: over an edge, or in water.
            const double depth = ground - m_goals[frame].y() - points.col(1).minCoeff();
            depths[frame] = std::max(depth, 0.0) * (m_staysAbove ? 1 : ease(depth / m_body.size(), 0.6, 0.3));
        }
    }
    std::vector<double> lifts = envelope(depths, framesIn(0.08, m_fps, frameCount()));
    for (int frame = 0; frame < frameCount(); ++frame)
        lifts[frame] = std::lerp(depths[frame], lifts[frame], freedoms[frame]);
    return lifts;
}

/// Between a noisy pelvis and a still foot the knee would take up all the noise. So the change to its bend is smoothed,
/// and the foot gives a few millimetres of height instead.
void LimbPlan::calm(const std::vector<double> &rises)
{
    const double give = 0.005 * m_body.size();
    std::vector<double> changes(frameCount());
    for (int frame = 0; frame < frameCount(); ++frame)
        changes[frame] = m_bends[frame] - m_copied[frame].bend;
    changes = blurred(changes, framesIn(0.05, m_fps, frameCount()));
    for (int frame = 0; frame < frameCount(); ++frame) {
        const Copied &copied = m_copied[frame];
        const Vector3 limb = m_goals[frame] - copied.root - rises[frame] * Vector3::UnitY();
        const double longer =
            copied.bones.reach(std::max(copied.bend + changes[frame], leastBend(frame) / 2)) - limb.norm();
        const double steepness = limb.normalized().y();
        m_goals[frame].y() += upTo(give, longer * steepness / (steepness * steepness + 0.02));
        m_bends[frame] = bendFor(frame, rises[frame]);
    }
}

bool LimbPlan::swing(const std::vector<double> &rises)
{
    // The bend is eased by itself, because near straight a millimetre of length is degrees of it.
    Positions misses(frameCount());
    m_bends.resize(frameCount());
    for (const FrameRange run : m_runs) {
        for (int frame = run.first; frame <= run.last; ++frame) {
            misses[frame] = m_goals[frame] - m_copied[frame].end - rises[frame] * Vector3::UnitY();
            m_bends[frame] = bendFor(frame, rises[frame]) - m_copied[frame].bend;
        }
    }
    bridge<Vector3>(misses, m_runs, m_fps, easing, Vector3::Zero());
    bridge(m_bends, m_runs, m_fps, easing, 0.0);
    for (int frame = 0; frame < frameCount(); ++frame) {
        const Copied &copied = m_copied[frame];
        m_bends[frame] = std::max(copied.bend + m_bends[frame], leastBend(frame) / 2);
        m_goals[frame] = copied.root + rises[frame] * Vector3::UnitY() +
                         copied.bones.reach(m_bends[frame]) * (copied.end + misses[frame] - copied.root).normalized();
    }
    const std::vector<double> lifts = liftsOverGround();
    for (int frame = 0; frame < frameCount(); ++frame) {
        m_goals[frame].y() += lifts[frame];
        m_bends[frame] = bendFor(frame, rises[frame]);
    }
    calm(rises);
    return !m_holds.empty() || std::ranges::max(lifts) > 0;
}

void LimbPlan::plant(int frame, Pose &local, ModelPose &model)
{
    auto &[shin, foot, toes] = m_turns[frame];
    const Skeleton &skeleton = m_body.figure.skeleton();
    m_planter.plant(skeleton, m_side, {.ankle = m_goals[frame], .turn = foot, .bend = m_bends[frame]}, local, model);
    shin = model.rotations[m_limb.middle];
    if (!skeleton[m_limb.end].isJoint()) {
        foot = toes = shin;
        local.rotations[m_limb.end].setIdentity();
    }
    if (m_limb.ball != noBone)
        local.rotations[m_limb.ball] = model.localRotation(skeleton, local, m_limb.ball, toes);
}

} // namespace marey::animation::retarget
