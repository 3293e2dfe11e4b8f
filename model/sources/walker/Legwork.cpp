#include "model/sources/walker/Legwork.h"

#include "model/animation/Smooth.h"
#include "model/sources/walker/Roll.h"

namespace marey::animation {

using kinematics::toRadians;

namespace {

constexpr double gravity = 9.81;
constexpr double fullTurn = 2 * std::numbers::pi;

/// An ordinary walk: its stride in legs' lengths, and its speed over the root of gravity times a leg's length.
constexpr double ordinaryStride = 1.68;
constexpr double ordinaryPace = 0.47;
/// In legs' lengths, how far a foot falls behind in it.
constexpr double ordinaryTrail = 0.65;
/// In legs' lengths: the shortest stride and the longest that it picks by itself, and the longest that it can take.
constexpr Interval naturalStrides{0.4, 1.9};
constexpr double longestStride = 2.4;

/// In legs' lengths: from the path to each ankle, sideways and backwards, and from the floor to the joints of the toes.
constexpr double halfTrack = 0.09;
constexpr double setBack = 0.05;
constexpr double sole = 0.007;
/// The same: how far ahead or behind a foot may stand; the furthest that the pelvis leaves the path, and comes down;
/// and the least that it dips in a step.
constexpr double stanceStagger = 0.07;
constexpr double widestShift = 0.09;
constexpr double deepestCrouch = 0.45;
constexpr double leastDip = 0.012;

/// The phase at which its weight is halfway to the foot that has landed.
constexpr double transfer = 0.035;

/// How much of a foot's turn against the body its knee follows.
constexpr double walkerKneeFollow = 0.8;
constexpr double toeOut = toRadians(7);
constexpr double pelvisTwist = toRadians(5.5);
constexpr double pelvisList = toRadians(3);
constexpr double walkingLean = toRadians(3);
constexpr double steepestLean = toRadians(9);
/// How far the knees are bent when it stands; at the least, since a straighter knee would snap; and how much more
/// between steps, where the legs change length fastest.
constexpr double standingKneeBend = toRadians(11);
constexpr double leastBend = toRadians(8);
constexpr double stridingBend = toRadians(9);
/// Seconds that a foot is flat before the other leaves, which is over a frame of film, and that it looks ahead into a
/// turn.
constexpr double doubleSupport = 0.045;
constexpr double foresight = 0.4;

double legLength(const Skeleton &skeleton)
{
    return skeleton.humanoid.legs[0].length(ModelPose(skeleton, skeleton.rest).positions);
}

/// 1 where the pelvis is lowest, just after a heel lands, and 0 as it passes over a foot.
double dipAt(double beat)
{
    return (1 + std::cos(2 * beat - 0.3)) / 2;
}

} // namespace

Course::Options Legwork::courseOptions(const Skeleton &skeleton, const Style &style)
{
    const double length = legLength(skeleton);
    const auto stride = [length, &style](double time, double speed) {
        // People go faster by longer steps and by quicker ones in equal parts.
        const double leg = length * style.size(time);
        const double natural = ordinaryStride * std::sqrt(speed / std::sqrt(gravity * leg) / ordinaryPace);
        return leg * std::min(longestStride,
                              style.stride(time) * std::clamp(natural, naturalStrides.min, naturalStrides.max));
    };
    return {.stride = stride, .turn = style.turn, .legLength = length * style.size(0), .turnsAtRest = true};
}

Legwork::Legwork(const Skeleton &skeleton, Style style, Course course)
    : m_style(std::move(style)),
      m_course(std::move(course)),
      m_planter(skeleton, {}),
      m_footsteps(m_course, {rollingStance(0), rollingStance(1)}, stanceStagger * legLength(skeleton) * m_style.size(0),
                  doubleSupport)
{
    const ModelPose rest(skeleton, skeleton.rest);

    m_feet.reserve(2);
    m_height = std::numeric_limits<double>::max();
    for (int side = 0; side < 2; ++side) {
        const double outwards = side == 0 ? 1 : -1;
        const Leg &leg = m_planter.leg(side);
        const int ankle = leg.joints.end;
        Pose flat = skeleton.rest;
        setInModel(skeleton, rest, ankle, rest.positions[ankle], yaw(outwards * toeOut) * rest.rotations[ankle], flat);
        const Foot &foot = m_feet.emplace_back(skeleton, leg, std::move(flat));
        m_sockets[side] = rest.positions[leg.joints.upper] - rest.positions[skeleton.humanoid.hips];
        m_offsets[side] = leg.length * Vector3(outwards * halfTrack, sole, -setBack);
        m_balls[side] = onGround(m_offsets[side] +
                                 yaw(outwards * toeOut) * (rest.positions[leg.joints.ball] - rest.positions[ankle]));
        m_height = std::min(m_height, -Planter::drop(m_sockets[side], m_offsets[side] + foot.target({}).ankle,
                                                     leg.reach(standingKneeBend)));
    }
    planEffort();
    planSway();
    planBob();
}

Course::State Legwork::stateAt(double time) const
{
    Course::State state = m_course.at(time);
    state.body.scale = m_style.size(time);
    return state;
}

void Legwork::planEffort()
{
    const double length = m_planter.leg(0).length;
    std::vector<double> advances;
    std::vector<double> cycles;
    std::vector<double> strideWeights;
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const Course::State before = m_course.at(m_course.timeOf(sample - 1));
        const Course::State now = stateAt(m_course.timeOf(sample));
        const Course::State after = m_course.at(m_course.timeOf(sample + 1));
        const Quaternion toBody = yaw(-now.body.heading);
        const Vector3 speeding =
            toBody * (after.body.place - 2 * now.body.place + before.body.place) * (Course::rate * Course::rate);
        advances.push_back((toBody * (after.body.place - before.body.place)).z() / now.body.scale);
        cycles.push_back(after.phase - before.phase);
        strideWeights.push_back(now.strideWeight);
        m_leans.emplace_back(0.5 * Vector3::UnitY().cross(speeding) / gravity);
    }
    advances = blurred(advances, Course::samplesIn(0.25));
    cycles = blurred(cycles, Course::samplesIn(0.25));
    m_leans = blurred(m_leans, Course::samplesIn(0.4));
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const double stride = advances[sample] / std::max(cycles[sample], 1e-9) / length;
        m_strideRatios.push_back(strideWeights[sample] * std::clamp(stride, 0.0, longestStride) / ordinaryStride);
        m_leans[sample].x() += walkingLean * m_strideRatios.back() * m_strideRatios.back();
        m_leans[sample] /= std::hypot(1, m_leans[sample].norm() / steepestLean);
    }
    m_strideRatios = blurred(m_strideRatios, Course::samplesIn(0.1));
}

/// The body is an upside-down pendulum. It stays up if its mass follows the point that bears it, averaged over the time
/// that it takes to topple, both past and future. So it shifts its weight before a step, and sways more when slow.
void Legwork::planSway()
{
    const double length = m_planter.leg(0).length;
    m_shifts.reserve(m_course.sampleCount());
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const Course::State state = stateAt(m_course.timeOf(sample));
        const double onLeft = ease(std::sin(fullTurn * (state.phase - transfer * state.strideWeight)), -0.7, 0.7);
        Vector3 bearing = Vector3::Zero();
        for (int side = 0; side < 2; ++side) {
            const Vector3 middle(m_offsets[side].x(), 0, 0);
            bearing += (side == 0 ? onLeft : 1 - onLeft) *
                       targetFrom(state.body, m_footsteps.at(side, state.phase).print, middle, {}).ankle;
        }
        // Under way, the weight rolls on along the sole; less so in a long stride, where the leg behind would not
        // reach.
        const double rolling = m_strideRatios[sample] * (1 - 0.6 * ease(m_strideRatios[sample], 0.9, 1.2));
        m_shifts.emplace_back(bearing.x(), 0, bearing.z() + transfer * ordinaryStride * length * rolling);
    }
    const auto follow = [&](int sample, int from) {
        const double toppling = std::sqrt(m_height * m_style.size(m_course.timeOf(sample)) / gravity);
        m_shifts[sample] += std::exp(-1 / (Course::rate * toppling)) * (m_shifts[from] - m_shifts[sample]);
    };
    for (int sample = 1; sample < m_course.sampleCount(); ++sample)
        follow(sample, sample - 1);
    for (int sample = m_course.sampleCount() - 2; sample >= 0; --sample)
        follow(sample, sample + 1);
    for (Vector3 &shift : m_shifts)
        shift /= std::sqrt(std::hypot(1, shift.squaredNorm() / std::pow(widestShift * length, 2)));
}

/// The pelvis rides a wave whose troughs are as deep as the legs need, and comes down further where that is not enough.
void Legwork::planBob()
{
    const int count = m_course.sampleCount();
    const double deepest = deepestCrouch * m_planter.leg(0).length;
    std::vector<double> needs(count);
    std::vector<double> dips(count);
    std::vector<double> depths(count);
    for (int sample = 0; sample < count; ++sample) {
        const Carriage carriage = at(m_course.timeOf(sample));
        dips[sample] = dipAt(carriage.beat);
        needs[sample] =
            std::min(dropFor(carriage, leastBend + stridingBend * dips[sample] * carriage.strideRatio), deepest);
        depths[sample] = std::max(needs[sample] / std::max(dips[sample], 0.85),
                                  leastDip * m_planter.leg(0).length * carriage.strideRatio);
    }
    depths = envelope(depths, Course::samplesIn(0.3));
    for (int sample = 0; sample < count; ++sample) {
        const double bounce = m_style.bounce(m_course.timeOf(sample));
        const double drop = std::min(depths[sample] * (bounce * dips[sample] + std::max(0.0, 1 - bounce)), deepest);
        m_shifts[sample].y() = -drop;
        needs[sample] = std::max(0.0, needs[sample] - drop);
    }
    needs = envelope(needs, Course::samplesIn(0.1));
    for (int sample = 0; sample < count; ++sample)
        m_shifts[sample].y() -= needs[sample];
}

/// From the footprint to the foot's origin. A foot that grows or shrinks in a step does so about its ball.
Vector3 Legwork::offsetAt(int side, const Course::State &state, const Footsteps::State &step) const
{
    const double passed = midStance(side) + std::round(state.phase - midStance(side) - (step.isPlanted ? 0.1 : 0.55));
    const auto sizeAt = [&](double phase) { return m_style.size(m_course.timeAt(phase)); };
    const double size =
        step.isPlanted ? sizeAt(passed) : std::lerp(sizeAt(passed), sizeAt(passed + 1), ease(step.share));
    return m_offsets[side] + state.stepWeight * (size / state.body.scale - 1) * m_balls[side];
}

Carriage::Step Legwork::stepAt(int side, double time, const Course::State &state) const
{
    const Footsteps::State step = m_footsteps.at(side, state.phase);
    const double stride = std::clamp(step.stride / state.body.scale / m_planter.leg(side).length, 0.0, longestStride);
    // The closing stride of a walk is half as long, but a foot that is left far behind must still rise on its toes.
    const double behind = (yaw(-state.body.heading) * (state.body.place - step.print.place)).z() / state.body.scale /
                          m_planter.leg(side).length;
    const double trailing = std::clamp(behind / ordinaryTrail, 0.0, 1.3);
    const double strideRatio =
        state.stepWeight * std::pow(std::pow(stride / ordinaryStride, 6) + std::pow(trailing, 8), 1.0 / 8);
    const FootPose pose = rolled(m_feet[side], step, strideRatio, m_style.stepHeight(time));
    FootTarget target = targetFrom(state.body, step.print, offsetAt(side, state, step), m_feet[side].target(pose));
    target.swivel = walkerKneeFollow * (step.print.heading - state.body.heading + (side == 0 ? toeOut : -toeOut) / 2);
    return {pose, target, step.footing()};
}

Carriage Legwork::at(double time) const
{
    const Course::State state = stateAt(time);
    const double index = m_course.indexAt(time);
    Carriage carriage{.body = state.body,
                      .beat = fullTurn * state.phase,
                      .strideRatio = splineAt(m_strideRatios, index),
                      .turning = m_course.at(time + foresight).body.heading - state.body.heading,
                      .lean = splineAt(m_leans, index),
                      .hips = m_height * Vector3::UnitY() + splineAt(m_shifts, index)};
    for (int side = 0; side < 2; ++side)
        carriage.steps[side] = stepAt(side, time, state);
    // The hip goes forward with its leg, and drops as that swings.
    const double list = pelvisList * state.strideWeight * std::sin(carriage.beat + 0.3);
    carriage.hipsTurn = fromRotationVector(carriage.lean / 2 + list * Vector3::UnitZ()) *
                        yaw(-pelvisTwist * carriage.strideRatio * carriage.strideRatio * std::cos(carriage.beat));
    return carriage;
}

double Legwork::dropFor(const Carriage &carriage, double bend) const
{
    const auto drop = [&](int side) {
        return Planter::drop(carriage.hips + carriage.hipsTurn * m_sockets[side], carriage.steps[side].target.ankle,
                             m_planter.leg(side).reach(bend));
    };
    return std::max(drop(0), drop(1));
}

std::vector<Footprint> Legwork::footprints() const
{
    std::vector<Footprint> prints;
    for (int side = 0; side < 2; ++side)
        m_footsteps.appendPrints(m_course, side, m_offsets[side] + m_feet[side].heel(),
                                 m_offsets[side] + m_feet[side].toe(), m_style.size, prints);
    return prints;
}

} // namespace marey::animation
