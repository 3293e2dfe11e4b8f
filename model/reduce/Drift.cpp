#include "model/reduce/Drift.h"

#include <algorithm>

namespace marey::animation::reduce {

using Eigen::ArrayXf;
using Eigen::Vector3f;

namespace {

using Lanes = Eigen::Array<float, Drift::lanes, 1>;
using Vectors = Drift::Vectors;

constexpr auto radius = static_cast<float>(girth);
/// An error within this share of its limit is taken to be at it.
constexpr float nearly = 1.004F;
constexpr float tiny = 1e-20F;

inline Lanes dot(const Vectors &a, const Vectors &b)
{
    return a.col(0) * b.col(0) + a.col(1) * b.col(1) + a.col(2) * b.col(2);
}

/// The length of `start + x * rate`, as a function of x.
struct Length {
    Length(const Vectors &start, const Vectors &rate)
        : constant(dot(start, start)), linear(dot(start, rate)), square(dot(rate, rate))
    {}

    Lanes squaredAt(const Lanes &x) const { return (constant + x * (2 * linear + x * square)).max(tiny); }

    Lanes constant;
    Lanes linear;
    Lanes square;
};

/// Brings x towards zero until `shift + radius * spin` is within the limit at `sign * x`. That sum is convex and nearly
/// straight, so Newton's method needs few steps.
void pullIn(Lanes &x, float sign, const Length &shift, const Length &spin, const Lanes &limit)
{
    for (int step = 0; step < 4; ++step) {
        const Lanes at = sign * x;
        const Lanes far = shift.squaredAt(at).sqrt();
        const Lanes round = spin.squaredAt(at).sqrt();
        const Lanes excess = far + radius * round - limit;
        if ((excess - (nearly - 1) * limit).maxCoeff() <= 0)
            return;
        const Lanes climb =
            (shift.linear + at * shift.square) * round + radius * (spin.linear + at * spin.square) * far;
        x = (x - excess.max(0) * far * round / (sign * climb).max(tiny)).max(0);
    }
}

/// The turn sweeps the places around a point through a disc square to its axis, so only that part of the shift adds.
float furthestMove(const Vector3f &shift, const Vector3f &spin)
{
    return std::sqrt(shift.squaredNorm() + radius * radius * spin.squaredNorm() +
                     2 * radius * shift.cross(spin).norm());
}

Vector3f laneOf(const Vectors &vectors, int frame)
{
    const int lane = frame % Drift::lanes;
    return {vectors(lane, 0), vectors(lane, 1), vectors(lane, 2)};
}

} // namespace

Drift::Drift(const Skeleton &skeleton, int frameCount)
    : m_parents(skeleton.size()), m_ends(m_parents.size()), m_frameCount(frameCount), m_states(indexOf(0, pointCount()))
{
    std::ranges::transform(skeleton.bones, m_parents.begin(), &Bone::parent);
    for (int point = pointCount() - 1; point >= 0; --point) {
        m_ends[point] = std::max(m_ends[point], point + 1);
        m_ends[above(point)] = std::max(m_ends[above(point)], m_ends[point]);
    }
}

void Drift::setPlace(int frame, int point, const kinematics::Vector3 &place)
{
    m_states[indexOf(frame, point)].place.row(frame % lanes) = place.cast<float>().transpose();
}

void Drift::setError(int frame, int point, const Vector3f &shift, const Vector3f &spin)
{
    State &state = m_states[indexOf(frame, point)];
    state.shift.row(frame % lanes) = shift.transpose();
    state.spin.row(frame % lanes) = spin.transpose();
}

double Drift::error(int frame, int point) const
{
    const Vector3f shift = laneOf(m_states[indexOf(frame, point)].shift, frame);
    return std::max(furthestMove(shift, laneOf(m_states[indexOf(frame, point)].spin, frame)),
                    furthestMove(shift, laneOf(m_states[indexOf(frame, above(point))].spin, frame)));
}

double Drift::errorAfter(int frame, int point, const Lever &lever, double change) const
{
    const auto by = static_cast<float>(change);
    const Vector3f shift = laneOf(m_states[indexOf(frame, point)].shift, frame) +
                           by * laneOf(velocity(frame - frame % lanes, point, lever), frame);
    const auto errorOn = [&](int bone) {
        const Vector3f axis = lever.axes.row(frame).transpose();
        return furthestMove(shift, laneOf(m_states[indexOf(frame, bone)].spin, frame) +
                                       (lever.turns && moves(lever, bone) ? by : 0) * axis);
    };
    return std::max(errorOn(point), errorOn(above(point)));
}

Vectors Drift::velocity(int frame, int point, const Lever &lever) const
{
    Vectors axis = lever.axes.middleRows<lanes>(frame);
    if (!lever.turns)
        return axis;
    const Vectors arm = m_states[indexOf(frame, point)].place - m_states[indexOf(frame, lever.point)].place;
    Vectors crossed;
    crossed.col(0) = axis.col(1) * arm.col(2) - axis.col(2) * arm.col(1);
    crossed.col(1) = axis.col(2) * arm.col(0) - axis.col(0) * arm.col(2);
    crossed.col(2) = axis.col(0) * arm.col(1) - axis.col(1) * arm.col(0);
    return crossed;
}

[[gnu::flatten]] ArrayXf Drift::reach(const Lever &lever) const
{
    ArrayXf reaches(rows());
    for (int frame = 0; frame < rows(); frame += lanes) {
        Lanes most = Lanes::Constant(tiny);
        for (int point = lever.point; point < m_ends[lever.point]; ++point) {
            const Vectors moved = velocity(frame, point, lever);
            most = most.max(dot(moved, moved));
        }
        const Vectors axis = lever.axes.middleRows<lanes>(frame);
        reaches.segment<lanes>(frame) = most.sqrt() + (lever.turns ? radius : 0) * dot(axis, axis).max(tiny).sqrt();
    }
    return reaches;
}

[[gnu::flatten]] void Drift::narrow(const Lever &lever, float limit, ArrayXf &falls, ArrayXf &rises) const
{
    const Vectors still = Vectors::Zero();
    for (int frame = 0; frame < rows(); frame += lanes) {
        const Vectors axis = lever.turns ? Vectors(lever.axes.middleRows<lanes>(frame)) : still;
        Lanes fall = falls.segment<lanes>(frame);
        Lanes rise = rises.segment<lanes>(frame);
        // The far ends bind most often, and spare the others their steps.
        for (int point = m_ends[lever.point] - 1; point >= lever.point; --point) {
            const Length shift(m_states[indexOf(frame, point)].shift, velocity(frame, point, lever));
            const Length own(m_states[indexOf(frame, point)].spin, axis);
            const Length upper(m_states[indexOf(frame, above(point))].spin, moves(lever, above(point)) ? axis : still);
            const auto errorAt = [&](const Lanes &x) -> Lanes {
                return shift.squaredAt(x).sqrt() + radius * own.squaredAt(x).max(upper.squaredAt(x)).sqrt();
            };
            for (const auto &[room, sign] : {std::pair(&fall, -1.0F), {&rise, 1.0F}}) {
                if (errorAt(sign * *room).maxCoeff() <= nearly * limit)
                    continue;
                const Lanes most = errorAt(Lanes::Zero()).max(limit);
                pullIn(*room, sign, shift, own, most);
                pullIn(*room, sign, shift, upper, most);
            }
        }
        falls.segment<lanes>(frame) = fall;
        rises.segment<lanes>(frame) = rise;
    }
}

[[gnu::flatten]] void Drift::move(const Lever &lever, const ArrayXf &changes)
{
    for (int frame = 0; frame < rows(); frame += lanes) {
        const Lanes change = changes.segment<lanes>(frame);
        const Vectors turn = lever.axes.middleRows<lanes>(frame).colwise() * change;
        for (int point = lever.point; point < m_ends[lever.point]; ++point) {
            State &state = m_states[indexOf(frame, point)];
            state.shift += velocity(frame, point, lever).colwise() * change;
            if (lever.turns)
                state.spin += turn;
        }
    }
}

} // namespace marey::animation::reduce
