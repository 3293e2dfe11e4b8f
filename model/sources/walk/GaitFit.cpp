#include "model/sources/walk/GaitFit.h"

#include "model/sources/walk/Walk.h"

namespace marey::animation {

namespace {

constexpr int cycles = 5;
constexpr int samplesPerCycle = 48;
/// In legs' lengths, on average: how far the pelvis may sink unseen, and at all.
constexpr double unseenSinking = 0.015;
constexpr double deepestSinking = 0.12;
/// Radians by which the straightest knee may be bent more than the capture has it, and nobody sees.
constexpr double unseenBend = kinematics::toRadians(4);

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
    return *Course::plan(Path(points, false),
                         {.stride = [&](double, double, const Course::Pace &) { return gait.stride(); },
                          .turn = [&](double) { return -headingOf(gait.way()); },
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
    const int apart = static_cast<int>(std::ceil(samplesPerCycle / duration / fps));
    std::vector<Eigen::Matrix<double, 3, 2>> knees(static_cast<std::size_t>(cycles * duration * fps * apart));
    double sum = 0;
    for (int at = 0; at < std::ssize(knees); ++at) {
        knees[at] = kneesAt(at / fps / apart);
        if (at >= 2 * apart)
            sum += (knees[at] - 2 * knees[at - apart] + knees[at - 2 * apart]).colwise().norm().array().pow(8).sum();
    }
    return std::pow(sum, 1 / 8.0);
}

/// How tall a body stands over a cycle.
struct Stature {
    /// `poseAt` takes a share of the cycle.
    Stature(const Gait &gait, const std::function<void(double share, Pose &pose)> &poseAt)
    {
        const std::array<Limb, 2> &legs = gait.skeleton().humanoid.legs;
        Pose local;
        ModelPose model;
        for (int sample = 0; sample < samplesPerCycle; ++sample) {
            poseAt(1.0 * sample / samplesPerCycle, local);
            model.set(gait.skeleton(), local);
            for (int side = 0; side < 2; ++side)
                knee = std::clamp(gait.planter().bones(side, model).bend(), 0.0, knee);
            const double ankle = std::min(model.positions[legs[0].end].y(), model.positions[legs[1].end].y());
            height += (between(legs, model.positions).y() - ankle) / gait.planter().leg(0).length / samplesPerCycle;
        }
    }

    /// Radians, at its straightest.
    double knee = std::numbers::pi;
    /// Of the pelvis over the lower ankle, on average, in legs' lengths.
    double height = 0;
};

} // namespace

Result<std::shared_ptr<const Gait>> smoothestGait(Skeleton skeleton, const Loop &loop)
{
    const Gait unfitted(std::move(skeleton), loop);
    const Course course = trialCourse(unfitted);

    const Stature captured(unfitted, [&](double share, Pose &pose) {
        pose = loop.inPlace[static_cast<std::size_t>(share * static_cast<double>(loop.inPlace.size() - 1))];
    });
    const double straightest = std::min(captured.knee, easyBend);
    const Leg &leg = unfitted.planter().leg(0);
    const double slack = leg.reach(straightest) - leg.reach(straightest + unseenBend);

    std::shared_ptr<const Gait> best;
    double bestCost = 0;
    double sinking = 0;
    const auto improves = [&](const Fitting &fitting) {
        const auto gait = std::make_shared<const Gait>(unfitted.fitted(fitting));
        const Walk walk(std::make_shared<const Repertoire>(std::vector{gait}), course, true);
        ModelPose scratch;
        const Stature own(*gait,
                          [&](double share, Pose &pose) { walk.pose(share * loop.duration(), {}, pose, scratch); });
        // The smoothest walk of all is a crouch.
        const double crouch = std::max(0.0, own.knee - captured.knee - unseenBend) +
                              3 * std::max(0.0, captured.height - own.height - unseenSinking);
        const double cost = roughnessOf(walk, loop.duration(), std::min(loop.fps, 60.0)) * (1 + 30 * crouch);
        if (best && !(cost < bestCost))
            return false;
        best = gait;
        bestCost = cost;
        sinking = captured.height - own.height;
        return true;
    };

    Fitting chosen{slack, 0.35, 0.7, 4, 0.5};
    improves(chosen);
    const auto tryOut = [&]<typename T>(T Fitting::*setting, std::initializer_list<T> values) {
        for (const T value : values) {
            Fitting other = chosen;
            other.*setting = value;
            chosen = improves(other) ? other : chosen;
        }
    };
    tryOut(&Fitting::stretch, {0.25, 0.0});
    tryOut(&Fitting::highestRaise, {0.0});
    tryOut(&Fitting::mostLowered, {0.0, 0.35});

    tryOut(&Fitting::recovery, {2, 3, 6, 9});
    tryOut(&Fitting::highestRaise, {0.15, 0.6});
    tryOut(&Fitting::mostLowered, {0.0, 0.2, 0.5, 1.0});
    tryOut(&Fitting::slack, {0.0, 0.5 * slack, 1.6 * slack});
    tryOut(&Fitting::stretch, {0.0, 0.12, 0.37, 0.65, 0.8});
    if (sinking > deepestSinking)
        return Diagnostic{
            "the motion is no walk or run: its feet slide so far that, if they are planted, the legs do the splits"};
    return best;
}

} // namespace marey::animation
