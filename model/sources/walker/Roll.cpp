#include "model/sources/walker/Roll.h"

#include "model/animation/Smooth.h"
#include "model/sources/walk/Strides.h"

namespace marey::animation {

using kinematics::toRadians;

namespace {

/// In cycles.
constexpr double stanceLength = 0.61;
/// Shares of the stance at which the foot is flat, and at which its heel starts to rise in an ordinary stride and in a
/// long one.
constexpr double flatAt = 0.11;
constexpr double ordinaryRise = 0.48;
constexpr double earliestRise = 0.38;
/// The pitches with which it lands and leaves in an ordinary walk.
constexpr double landingPitch = toRadians(17);
constexpr double leavingPitch = toRadians(56);
/// How far it clears the floor, in its own lengths.
constexpr double clearance = 0.14;
/// The same for the kick of a runner's heel.
constexpr double heelKick = 0.75;
/// Seconds that a foot is flat before the other leaves, which is over a frame of film.
constexpr double doubleSupport = 0.045;

} // namespace

StancePhases rollingStance(int side, double running, double runningStance)
{
    const double on = 0.5 * side + running * (midStance(0) - 0.36 * runningStance);
    const double length = std::lerp(stanceLength, runningStance, running);
    return {on, on + length, on + flatAt * length, running > 0.05 ? 0 : doubleSupport};
}

FootPose rolled(const Foot &foot, const Footsteps::State &step, const Effort &effort)
{
    const auto [strideRatio, running, stepHeight, hill] = effort;
    const double u = step.share;
    const double landing = landingPitch * strideRatio * (1 - 0.65 * running) * (1 - 0.8 * step.stairs);
    const double leaving = leavingPitch * 1.3 * std::tanh(strideRatio);
    const double risesAt = std::lerp(ordinaryRise, earliestRise, ease(strideRatio, 0.95, 1.25));
    if (step.isPlanted) {
        const double risen = std::max(0.0, (u - risesAt) / (1 - risesAt));
        return FootPose::planted(leaving * risen * risen - landing * (1 - ease(u / flatAt)));
    }

    // It goes on pitching as fast as it left the floor.
    const double slope = 2 * leaving * (1 - stanceLength) / (stanceLength * (1 - risesAt));
    FootPose pose{.pitch = hermite(leaving, slope, -landing, 0.0, u) - leaving * 2.5 * std::pow(u * (1 - u), 2),
                  .curl = 1 - ease(u / 0.6)};
    const double band = landing + 1e-6;
    pose.onHeel = ease(pose.pitch, band, -band);
    // While it changes from pitching about the toes to pitching about the heel, one end would dig in.
    const double digging = band * pose.onHeel * (1 - pose.onHeel) / 2;
    pose.lift.y() =
        (foot.toe() - foot.heel()).norm() * (clearance * stepHeight * std::pow(4 * u * (1 - u), 1.5) + digging);
    const double kick = running * std::pow(6.75 * u * (1 - u) * (1 - u), 2);
    pose.lift.y() += (foot.toe() - foot.heel()).norm() * heelKick * kickShare(hill) * strideRatio *
                     (kick + 0.4 * running * std::pow(4 * u * (1 - u), 2));
    return pose;
}

} // namespace marey::animation
