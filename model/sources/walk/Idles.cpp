#include "model/sources/walk/Idles.h"

#include "model/animation/Runs.h"

namespace marey::animation {

namespace {

/// Seconds: a shorter stand is only a pause, and no more of one than this is repeated.
constexpr Interval idleTimes{1.5, 10};
/// Seconds at each end in which it is still settling, or about to go.
constexpr double settlingTime = 0.3;

/// A bone, and how many legs' lengths it may roam.
struct Watched {
    int bone = noBone;
    double room = 0;
    Positions places;
};

bool standsAtEase(const HumanoidMap &body, const Positions &pose)
{
    const Vector3 pelvis = between(body.legs, pose);
    const double leg = body.legs[0].length(pose);
    const auto bears = [&](const Limb &limb) { return pelvis.y() - pose[limb.end].y() > 0.87 * leg; };
    const auto hangs = [&](const Limb &arm) {
        return !arm.isWhole() || pose[arm.upper].y() - pose[arm.end].y() > 0.5 * arm.length(pose);
    };
    return std::ranges::all_of(body.legs, bears) && std::ranges::all_of(body.arms, hangs);
}

} // namespace

Idles::Idles(const Skeleton &skeleton, const Motion &motion)
{
    const HumanoidMap &body = skeleton.humanoid;
    std::vector<Watched> watched{{body.legs[0].end, 0.08}, {body.legs[1].end, 0.08}, {body.hips, 0.2},
                                 {body.head, 0.25},        {body.arms[0].end, 0.3},  {body.arms[1].end, 0.3}};
    std::erase_if(watched, [](const Watched &part) { return part.bone == noBone; });
    std::vector<bool> stands;
    forEachPose(skeleton, motion, [&](int, const ModelPose &model) {
        stands.push_back(standsAtEase(body, model.positions));
        for (Watched &part : watched)
            part.places.emplace_back(model.positions[part.bone] / body.legs[0].length(model.positions));
    });

    for (int first = 0; first < motion.frameCount;) {
        std::vector<Eigen::AlignedBox3d> boxes(watched.size());
        const auto stays = [&](int frame) {
            bool isWithin = stands[frame];
            for (std::size_t at = 0; at < watched.size(); ++at)
                isWithin = isWithin && boxes[at].extend(watched[at].places[frame]).diagonal().norm() < watched[at].room;
            return isWithin;
        };
        int end = first;
        while (end < motion.frameCount && stays(end))
            ++end;
        const bool isAll = end - first == motion.frameCount && end >= std::max(5.0, 0.5 * motion.fps);
        const bool counts = isAll || end - first >= std::max(9.0, idleTimes.min * motion.fps);
        if (counts)
            stretches.push_back({first, end - 1});
        first = counts ? end : first + std::max(1, (end - first) / 4);
    }
    if (stretches.empty())
        return;

    const FrameRange longest = std::ranges::max(stretches, {}, &FrameRange::count);
    const int margin = longest.count() == motion.frameCount ? 0 : static_cast<int>(settlingTime * motion.fps);
    calmest = {longest.first + margin,
               std::min(longest.last - margin,
                        longest.first + margin + std::max(5, static_cast<int>(idleTimes.max * motion.fps)))};
    calmest->last = std::min(calmest->last, longest.last);
    for (const Watched &part : watched) {
        for (int frame = calmest->first; frame < calmest->last; ++frame)
            stir += (part.places[frame + 1] - part.places[frame]).norm() * motion.fps / calmest->count();
    }
}

} // namespace marey::animation
