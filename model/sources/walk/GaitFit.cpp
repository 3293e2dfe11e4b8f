#include "model/sources/walk/GaitFit.h"

#include "model/sources/walk/Walk.h"

namespace marey::animation {

namespace {

constexpr int cycles = 5;
constexpr int samplesPerCycle = 48;

/// Straight, then round to the left and to the right.
Course trialCourse(const Gait &gait)
{
    std::vector<PathPoint> points;
    Vector3 place = Vector3::Zero();
    for (const double heading : {0.0, 0.0, 0.75, 1.5, 0.75, 0.0}) {
        const Vector3 step = gait.stride() * (yaw(heading) * Vector3::UnitZ());
        const double time = static_cast<double>(points.size()) * gait.duration();
        place += step / 2;
        points.push_back({time, kinematics::toValue(place), kinematics::toValue(step / gait.duration())});
        place += step / 2;
    }
    return *Course::plan(Path(points, false), {.stride = [&](double, double) { return gait.stride(); },
                                               .legLength = gait.planter().leg(0).length,
                                               .runsIn = true,
                                               .runsOut = true});
}

/// Near enough the greatest change in a knee's velocity from one frame to the next.
double roughnessOf(const Walk &walk, double duration, double fps)
{
    Pose local;
    ModelPose model;
    const auto kneesAt = [&](double time) {
        const kinematics::Transform body = walk.pose(time, {}, local, model).placement.transform();
        model.set(walk.skeleton(), local);
        const std::array<Limb, 2> &legs = walk.skeleton().humanoid.legs;
        return (Eigen::Matrix<double, 3, 2>() << body * model.positions[legs[0].middle],
                body * model.positions[legs[1].middle])
            .finished();
    };
    double sum = 0;
    for (int sample = 0; sample < cycles * samplesPerCycle; ++sample) {
        const double time = sample * duration / samplesPerCycle;
        sum += (kneesAt(time - 1 / fps) - 2 * kneesAt(time) + kneesAt(time + 1 / fps))
                   .colwise()
                   .norm()
                   .array()
                   .pow(8)
                   .sum();
    }
    return std::pow(sum, 1 / 8.0);
}

} // namespace

Gait smoothestGait(Skeleton skeleton, const Loop &loop)
{
    const Gait unfitted(std::move(skeleton), loop);
    const Course course = trialCourse(unfitted);
    std::shared_ptr<const Gait> best;
    double bestCost = 0;
    const auto improves = [&](const Fitting &fitting) {
        const auto gait = std::make_shared<const Gait>(unfitted.fitted(fitting));
        // A crouch is smooth, but is not the captured walk.
        const double cost =
            roughnessOf(Walk(gait, course, true), loop.duration(), std::min(loop.fps, 60.0)) * (1 + fitting.leastBend);
        if (best && !(cost < bestCost))
            return false;
        best = gait;
        bestCost = cost;
        return true;
    };

    Fitting chosen{kinematics::toRadians(15), 0.35, 4};
    improves(chosen);
    const auto tryOut = [&]<typename T>(T Fitting::*setting, std::initializer_list<T> values) {
        for (const T value : values) {
            Fitting other = chosen;
            other.*setting = value;
            chosen = improves(other) ? other : chosen;
        }
    };
    tryOut(&Fitting::highestRaise, {0.0});
    tryOut(&Fitting::leastBend, {kinematics::toRadians(7), kinematics::toRadians(11), kinematics::toRadians(20)});
    tryOut(&Fitting::recovery, {3, 6, 9});
    tryOut(&Fitting::highestRaise, {0.15, 0.6});
    return *best;
}

} // namespace marey::animation
