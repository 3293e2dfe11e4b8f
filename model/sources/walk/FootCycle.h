#pragma once

#include "model/kinematics/Rotation.h"
#include "model/sources/walk/Footfall.h"
#include "model/sources/walk/Footsteps.h"

namespace marey::animation {

/// Radians. A knee that is bent further than this can straighten to it without a snap.
inline constexpr double easyBend = kinematics::toRadians(16);

/// Where a captured leg gives way to its pinned foot. Which is smoothest differs from one capture to the next.
struct Fitting {
    /// Metres that a leg is shortened by, which shows only where its knee is nearly straight, and would snap.
    double slack = 0;
    /// Radians that a trailing heel may be raised above the capture's.
    double highestRaise = 0;
    /// The share of its captured rise that it may go without.
    double mostLowered = 0;
    /// 2 or more; the higher, the sooner a swinging leg is back at its captured velocity.
    int recovery = 2;
    /// The share of the way to straight that a leg may stretch before the pelvis comes down.
    double stretch = 0;
};

/// One foot of a captured loop, pinned where the capture puts it down: it neither slips nor leaves the floor.
class PinnedFoot
{
public:
    /// It refers to the planter and the footfall.
    PinnedFoot(const PhasedPoses &poses, const Planter &planter, int side, const Footfall &fall,
               const Fitting &fitting);

    const Leg &leg() const { return m_planter.leg(m_side); }
    const Footfall &fall() const { return m_fall; }
    /// The foot's origin. Its height is the floor's, in the capture.
    const Vector3 &origin() const { return m_origin; }
    /// From the captured ankle's lowest to its highest.
    double rise() const { return m_rise; }
    /// From when it lands until it lands again.
    double pitch(int sample) const { return m_pitches[sample - m_fall.on()]; }
    /// While it is down, on a floor at this height.
    FootTarget target(int sample, double floor) const;

    /// From the hip to the ankle as captured, less the slack.
    double length(const PhasedPoses &poses, int sample) const;
    /// The captured pose with the foot pinned.
    Pose pinnedPose(const PhasedPoses &poses, int sample) const;

private:
    void raiseHeel(const PhasedPoses &poses, const Fitting &fitting);

    const Planter &m_planter;
    int m_side;
    const Footfall &m_fall;
    double m_slack;
    Vector3 m_origin = Vector3::Zero();
    double m_rise = 0;
    std::vector<double> m_pitches;
};

/// How one foot of a captured gait rolls and swings, against its footprints.
class FootCycle
{
public:
    /// `poses` are over a floor at height zero, with the pelvis as low as the pinned feet need. `passed` is the sample
    /// at which the body is over the footprint.
    FootCycle(const PhasedPoses &poses, const PinnedFoot &pinned, double passed, int recovery);

    const Foot &foot() const { return m_foot; }
    /// From a footprint to the foot's origin.
    const Vector3 &offset() const { return m_offset; }

    /// `stepWeight`, from 0 to 1, scales the roll and the lift, as a short stride does too. A swing may dip below the
    /// floor.
    FootPose pose(const Footsteps::State &state, double stepWeight) const;

    /// The pitches with which it leaves and lands in such a swing.
    std::array<double, 2> endPitches(const Footsteps::State &state, double stepWeight) const;

private:
    void shapeSwing(const PhasedPoses &poses, const PinnedFoot &pinned, int recovery);
    void keepHeight(double rise);
    void clearFloor(double clearance);
    double aloft(int sample) const { return aloftShare(sample / static_cast<double>(m_swing.size() - 1)); }
    double rollWeight(const Footsteps::State &state, double stepWeight) const;

    Foot m_foot;
    Vector3 m_offset;
    double m_stride;
    Vector3 m_way;
    /// Evenly spaced from each one's start to its end.
    std::vector<double> m_stance;
    std::vector<FootPose> m_swing;
};

} // namespace marey::animation
