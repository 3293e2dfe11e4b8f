#include "model/sources/walker/Legwork.h"

#include "model/animation/Smooth.h"
#include "model/sources/walk/Stand.h"
#include "model/sources/walk/Strides.h"
#include "model/sources/walker/Roll.h"

namespace marey::animation {

using kinematics::toRadians;

namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

/// In legs' lengths, how far a foot falls behind in an ordinary walk.
constexpr double ordinaryTrail = 0.65;
/// In legs' lengths: the longest stride that it can walk with.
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
/// In a run: its lean, the length that it takes its steps for, and the legs' lengths that its pelvis is down at the top
/// and the bottom of a bound.
constexpr double runningLean = toRadians(6);
constexpr double runningRatio = 1.1;
constexpr Interval runningDrops{0.005, 0.085};

/// Seconds that it looks ahead into a turn.
constexpr double foresight = 0.4;

double legLength(const Skeleton &skeleton)
{
    return skeleton.humanoid.legs[0].length(ModelPose(skeleton, skeleton.rest).positions);
}

/// From walking, at 0, to running. `leg` is in metres.
double runningAt(double leg, const Course::Pace &pace)
{
    // It walks backwards and sideways at any speed.
    const Interval change = runningSpeeds(leg);
    return ease(pace.speed, change.min + 0.3 * (change.max - change.min), 1.08 * change.max) *
           ease(std::cos(pace.direction), 0, 0.7);
}

/// 1 where the pelvis is lowest and 0 where it is highest. A walker is lowest just after a heel lands, and a runner
/// over the foot.
double dipAt(const Carriage &carriage)
{
    return (1 + std::cos(2 * carriage.beat - std::lerp(0.3, std::numbers::pi, carriage.running))) / 2;
}

} // namespace

Course::Options Legwork::courseOptions(const Skeleton &skeleton, const Style &style)
{
    const double length = legLength(skeleton);
    const auto stride = [length, &style](double time, double speed, const Course::Pace &pace) {
        const double leg = length * style.size(time);
        const double walking = std::min(longestStride * leg, style.stride(time) * walkingStride(leg, speed));
        return std::lerp(walking, style.stride(time) * runningStride(leg, pace.speed), runningAt(leg, pace));
    };
    return {.stride = stride, .turn = style.turn, .legLength = length * style.size(0), .turnsAtRest = true};
}

Legwork::Legwork(const Skeleton &skeleton, Style style, Course course)
    : m_style(std::move(style)),
      m_course(std::move(course)),
      m_planter(skeleton, {}),
      m_footsteps(
          m_course,
          [leg = legLength(skeleton) * m_style.size(0)](int side, const Course::Pace &pace) {
              return rollingStance(side, runningAt(leg, pace),
                                   runningStance(leg, runningStride(leg, pace.speed) + 1e-9));
          },
          stanceStagger * legLength(skeleton) * m_style.size(0))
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
    m_footsteps.fitToGround(m_course, soles());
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
    std::vector<Course::State> states;
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const Course::State before = m_course.at(m_course.timeOf(sample - 1));
        const Course::State now = stateAt(m_course.timeOf(sample));
        const Course::State after = m_course.at(m_course.timeOf(sample + 1));
        const Quaternion toBody = yaw(-now.body.heading);
        const Vector3 speeding =
            toBody * (after.body.place - 2 * now.body.place + before.body.place) * (Course::rate * Course::rate);
        advances.push_back((toBody * (after.body.place - before.body.place)).z() / now.body.scale);
        cycles.push_back(after.phase - before.phase);
        states.push_back(now);
        m_leans.emplace_back(0.5 * Vector3::UnitY().cross(speeding) / gravity);
    }
    advances = blurred(advances, Course::samplesIn(0.25));
    cycles = blurred(cycles, Course::samplesIn(0.25));
    m_leans = blurred(m_leans, Course::samplesIn(0.4));
    for (int sample = 0; sample < m_course.sampleCount(); ++sample) {
        const double stride = advances[sample] / std::max(cycles[sample], 1e-9) / length;
        const Course::State &state = states[sample];
        const double running = runningAt(length * state.body.scale, state.pace);
        m_strideRatios.push_back(state.strideWeight * std::lerp(std::clamp(stride, 0.0, longestStride) / ordinaryStride,
                                                                runningRatio, running));
        m_leans[sample].x() += walkingLean * m_strideRatios.back() * m_strideRatios.back();
        m_leans[sample] /= std::hypot(1, m_leans[sample].norm() / steepestLean);
        m_leans[sample] += hillLean(state) + state.strideWeight * running * runningLean * Vector3::UnitX();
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
                       targetFrom(state.body, m_footsteps.at(side, state.phase), middle, {}).ankle;
        }
        // Under way, the weight rolls on along the sole; less so in a long stride, where the leg behind would not
        // reach.
        const double rolling = m_strideRatios[sample] * (1 - 0.6 * ease(m_strideRatios[sample], 0.9, 1.2));
        const double running = runningAt(length * state.body.scale, state.pace);
        m_shifts.emplace_back((1 - 0.5 * running) * bearing.x(), 0,
                              (1 - running) * (bearing.z() + transfer * ordinaryStride * length * rolling));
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
    std::vector<double> runnings(count);
    for (int sample = 0; sample < count; ++sample) {
        const Carriage carriage = at(m_course.timeOf(sample));
        dips[sample] = dipAt(carriage);
        runnings[sample] = carriage.running;
        needs[sample] =
            std::min(dropFor(carriage, leastBend + stridingBend * dips[sample] * carriage.strideRatio), deepest);
        depths[sample] = std::max(needs[sample] / std::max(dips[sample], 0.85),
                                  leastDip * m_planter.leg(0).length * carriage.strideRatio);
    }
    depths = envelope(depths, Course::samplesIn(0.3));
    for (int sample = 0; sample < count; ++sample) {
        // On a steep climb it does not rise over each foot only to sink again.
        const double steepness = ease(std::abs(m_course.at(m_course.timeOf(sample)).pace.slope), 0.05, 0.35);
        const double bounce = m_style.bounce(m_course.timeOf(sample)) * (1 - 0.65 * steepness * (1 - runnings[sample]));
        const double dip = bounce * dips[sample] + std::max(0.0, 1 - bounce);
        const double bound = m_planter.leg(0).length * std::lerp(runningDrops.min, runningDrops.max, dip);
        const double drop = std::min(std::lerp(depths[sample] * dip, bound, runnings[sample]), deepest);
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

FootPose Legwork::footPose(int side, double time, const Course::State &state, const Footsteps::State &step) const
{
    const double stride =
        std::clamp(step.stride.z() / state.body.scale / m_planter.leg(side).length, 0.0, longestStride);
    // The closing stride of a walk is half as long, but a foot that is left far behind must still rise on its toes.
    const double behind = (yaw(-state.body.heading) * (state.body.place - step.print.place)).z() / state.body.scale /
                          m_planter.leg(side).length;
    const double trailing = std::clamp(behind / ordinaryTrail, 0.0, 1.3);
    const double strideRatio =
        state.stepWeight * std::pow(std::pow(stride / ordinaryStride, 6) + std::pow(trailing, 8), 1.0 / 8);
    const double running = runningAt(m_planter.leg(side).length * state.body.scale, state.pace);
    return rolled(m_feet[side], step,
                  {std::lerp(strideRatio, state.stepWeight * runningRatio, running), running, m_style.stepHeight(time),
                   state.pace.slope});
}

Footsteps::Soles Legwork::soles() const
{
    return [this](int side, const Footsteps::State &step, double time, bool isFlat) {
        const Course::State state = stateAt(time);
        Footsteps::Sole sole{state.body.scale * m_offsets[side],
                             m_feet[side].outline(isFlat ? FootPose() : footPose(side, time, state, step))};
        for (Vector3 &point : sole.points)
            point *= state.body.scale;
        return sole;
    };
}

Carriage::Step Legwork::stepAt(int side, double time, const Course::State &state) const
{
    const Footsteps::State step = m_footsteps.at(side, state.phase);
    const FootPose pose = footPose(side, time, state, step);
    FootTarget target = targetFrom(state.body, step, offsetAt(side, state, step), m_feet[side].target(pose));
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
                      .running = state.strideWeight * runningAt(m_planter.leg(0).length * state.body.scale, state.pace),
                      .turning = m_course.at(time + foresight).body.heading - state.body.heading,
                      .lean = splineAt(m_leans, index),
                      .hips = m_height * Vector3::UnitY() + splineAt(m_shifts, index)};
    // One that never walks is there to be posed, and keeps quite still.
    if (state.stepWeight < 1 && m_course.rests().back().halves > 0) {
        const Stir stir(time);
        carriage.hips += (1 - state.stepWeight) * m_planter.leg(0).length * stir.shift;
        carriage.lean += (1 - state.stepWeight) * stir.lean;
    }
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

} // namespace marey::animation
