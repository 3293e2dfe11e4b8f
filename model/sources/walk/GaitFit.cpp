#include "model/sources/walk/GaitFit.h"

#include "model/sources/walk/Walk.h"

namespace marey::animation {

namespace {

constexpr int cycles = 5;
constexpr int samplesPerCycle = 48;
/// In legs' lengths, on average.
constexpr double deepestSinking = 0.12;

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

/// What bends the straightest knee by a few degrees more, which nobody sees.
double slackFor(const Gait &gait, const Loop &loop)
{
    constexpr double unseen = kinematics::toRadians(4);
    double straightest = std::numbers::pi;
    for (const ModelPose &model : modelPoses(gait.skeleton(), loop.inPlace)) {
        for (int side = 0; side < 2; ++side)
            straightest = std::min(straightest, std::max(0.0, gait.planter().bones(side, model).bend()));
    }
    const Leg &leg = gait.planter().leg(0);
    return leg.reach(std::min(straightest, easyBend)) - leg.reach(std::min(straightest, easyBend) + unseen);
}

Result<> requireFooting(const Walk &walk, const Loop &loop)
{
    const Skeleton &skeleton = walk.skeleton();
    const HumanoidMap &body = skeleton.humanoid;
    Pose local;
    ModelPose model;
    double sinking = 0;
    for (int sample = 0; sample < samplesPerCycle; ++sample) {
        model.set(skeleton, loop.inPlace[sample * (loop.inPlace.size() - 1) / samplesPerCycle]);
        const auto heightIn = [&] {
            return between(body.legs, model.positions).y() -
                   std::min(model.positions[body.legs[0].end].y(), model.positions[body.legs[1].end].y());
        };
        sinking += heightIn();
        walk.pose(sample * loop.duration() / samplesPerCycle, {}, local, model);
        model.set(skeleton, local);
        sinking -= heightIn();
    }
    if (sinking / samplesPerCycle > deepestSinking * body.legs[0].length(model.positions))
        return Diagnostic{
            "the motion is no walk or run: its feet slide so far that, if they are planted, the legs do the splits"};
    return {};
}

} // namespace

Result<std::shared_ptr<const Gait>> smoothestGait(Skeleton skeleton, const Loop &loop)
{
    const Gait unfitted(std::move(skeleton), loop);
    const Course course = trialCourse(unfitted);
    const auto walkOf = [&](const std::shared_ptr<const Gait> &gait) {
        return Walk(std::make_shared<const Repertoire>(std::vector{gait}), course, true);
    };
    std::shared_ptr<const Gait> best;
    double bestCost = 0;
    const auto improves = [&](const Fitting &fitting) {
        const auto gait = std::make_shared<const Gait>(unfitted.fitted(fitting));
        const double cost = roughnessOf(walkOf(gait), loop.duration(), std::min(loop.fps, 60.0));
        if (best && !(cost < bestCost))
            return false;
        best = gait;
        bestCost = cost;
        return true;
    };

    Fitting chosen{slackFor(unfitted, loop), 0.35, 0.7, 4};
    improves(chosen);
    const auto tryOut = [&]<typename T>(T Fitting::*setting, std::initializer_list<T> values) {
        for (const T value : values) {
            Fitting other = chosen;
            other.*setting = value;
            chosen = improves(other) ? other : chosen;
        }
    };
    tryOut(&Fitting::highestRaise, {0.0});
    tryOut(&Fitting::mostLowered, {0.0, 0.35});

    tryOut(&Fitting::recovery, {3, 6, 9});
    tryOut(&Fitting::highestRaise, {0.15, 0.6});
    if (const Result<> walks = requireFooting(walkOf(best), loop); !walks)
        return walks.error();
    return best;
}

} // namespace marey::animation
