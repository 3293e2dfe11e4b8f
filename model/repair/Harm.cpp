#include "model/repair/Harm.h"

#include "model/animation/Smooth.h"

#include <Eigen/SVD>

#include <map>
#include <numeric>

namespace marey::animation::repair {

namespace {

/// Of the allowed move. The rest is for a file's rounding, and for other ways to measure it.
constexpr double usableMove = 0.97;

/// A root that stays on the floor is no part of the body.
std::vector<int> bodyBones(const Subject &subject)
{
    std::vector<int> bones;
    for (int bone = 0; bone < std::ssize(subject.skeleton); ++bone) {
        if (bone >= subject.centre() || !isWithin(subject.skeleton, subject.centre(), bone))
            bones.push_back(bone);
    }
    return bones;
}

/// The rigid move that best lays the baseline on the subject, by Kabsch's method: what one who compares the two files
/// would take for the levelling.
kinematics::Transform bestFit(const Subject &subject, const Baseline &baseline, const std::vector<int> &bones)
{
    Positions was;
    Positions now;
    for (int frame = 0; frame < subject.frameCount(); frame += 1 + subject.frameCount() / 256) {
        const ModelPose model(subject.skeleton, subject.motion.pose(frame));
        for (const int bone : bones) {
            was.push_back(baseline.position(bone, frame));
            now.push_back(model.positions[bone]);
        }
    }
    const auto meanOf = [](const Positions &places) -> Vector3 {
        return std::accumulate(places.begin(), places.end(), Vector3(0, 0, 0)) / static_cast<double>(places.size());
    };
    const Vector3 from = meanOf(was);
    const Vector3 to = meanOf(now);
    // A little of the identity settles the turn of points that lie in a line.
    Matrix3 covariance = 1e-9 * Matrix3::Identity();
    for (std::size_t at = 0; at < was.size(); ++at)
        covariance += (now[at] - to) * (was[at] - from).transpose();
    const Eigen::JacobiSVD<Matrix3> svd(covariance, Eigen::ComputeFullU | Eigen::ComputeFullV);
    kinematics::Transform fit = kinematics::Transform::Identity();
    if (const Matrix3 turn = svd.matrixU() * svd.matrixV().transpose(); turn.determinant() > 0)
        fit.linear() = turn;
    fit.translation() = to - fit.linear() * from;
    return fit;
}

/// One bone before and after, in a stretch of the take. Its indices count from the stretch's first frame.
struct Stretch {
    FrameRange all() const { return {0, static_cast<int>(gaps.size()) - 1}; }

    int bone = 0;
    int first = 0;
    /// The indices to judge; the others are their surroundings.
    FrameRange own;
    /// Metres between its two places.
    std::vector<double> gaps;
    /// The squares of its accelerations, in metres a second squared.
    std::vector<double> before;
    std::vector<double> after;
};

/// A few thousand frames at a time, since a long take leaves no room for all of its positions.
template <typename Visit>
void forEachStretch(const Subject &subject, const Baseline &baseline, const Visit &visit)
{
    const std::vector<int> bones = bodyBones(subject);
    const kinematics::Transform fit = bestFit(subject, baseline, bones);
    const int margin = subject.framesIn(0.25) + 2;
    const int length = std::max(2048, 4 * margin);
    const double toSquare = std::pow(subject.motion.fps, 4);
    std::vector<Positions> now(bones.size());
    Positions was;
    Pose pose;
    ModelPose model;
    Stretch stretch;
    for (int first = 0; first < subject.frameCount(); first += length) {
        const FrameRange own{first, std::min(first + length, subject.frameCount()) - 1};
        const FrameRange seen = widened(own, margin, subject.allFrames());
        for (Positions &path : now)
            path.resize(seen.count());
        for (int frame = seen.first; frame <= seen.last; ++frame) {
            subject.motion.read(frame, pose);
            model.set(subject.skeleton, pose);
            for (std::size_t at = 0; at < bones.size(); ++at)
                now[at][frame - seen.first] = model.positions[bones[at]];
        }
        stretch.first = seen.first;
        stretch.own = {own.first - seen.first, own.last - seen.first};
        was.resize(seen.count());
        for (std::vector<double> *values : {&stretch.gaps, &stretch.before, &stretch.after})
            values->assign(seen.count(), 0);
        for (std::size_t at = 0; at < bones.size(); ++at) {
            stretch.bone = bones[at];
            const Positions &is = now[at];
            for (int i = 0; i < seen.count(); ++i) {
                was[i] = baseline.position(stretch.bone, seen.first + i);
                stretch.gaps[i] =
                    std::sqrt(std::max((is[i] - was[i]).squaredNorm(), (is[i] - fit * was[i]).squaredNorm()));
            }
            for (int i = 1; i + 1 < seen.count(); ++i) {
                stretch.before[i] = (was[i - 1] - 2 * was[i] + was[i + 1]).squaredNorm() * toSquare;
                stretch.after[i] = (is[i - 1] - 2 * is[i] + is[i + 1]).squaredNorm() * toSquare;
            }
            visit(stretch);
        }
    }
}

double lastingGap(const Subject &subject, const Stretch &stretch, int at)
{
    return quantileIn(stretch.gaps, widened({at, at}, static_cast<int>(0.1 * subject.motion.fps + 0.25), stretch.all()),
                      0.5);
}

void addHarm(const Subject &subject, const Stretch &stretch, const Tolerance &tolerance, std::vector<Harm> &harms)
{
    const auto passes = [&](double square, double baseSquare, const Ceiling &ceiling) {
        const double most = ceiling.times * std::sqrt(baseSquare) + ceiling.more * subject.allowance();
        return square > most * most;
    };
    const auto around = [&](const std::vector<double> &values, int at, double seconds) {
        const FrameRange range =
            widened({at, at}, std::max(1, static_cast<int>(seconds * subject.motion.fps)), stretch.all());
        return std::span(values).subspan(range.first, range.count());
    };
    const auto meanAround = [&](const std::vector<double> &values, int at) {
        const std::span<const double> near = around(values, at, 0.125);
        return std::reduce(near.begin(), near.end()) / static_cast<double>(near.size());
    };
    const double furthest = usableMove * tolerance.move * subject.allowance();

    const auto isHarmed = [&](int at) {
        if (stretch.gaps[at] > furthest && lastingGap(subject, stretch, at) > furthest)
            return true;
        // Wherever a stretch of frames passes a ceiling, one of them does by itself.
        const auto passesAlone = [&](const Ceiling &ceiling) {
            return passes(stretch.after[at], stretch.before[at], ceiling);
        };
        return (passesAlone(tolerance.pop) &&
                passes(stretch.after[at], std::ranges::max(around(stretch.before, at, 0.24)), tolerance.pop)) ||
               (passesAlone(tolerance.shake) &&
                passes(meanAround(stretch.after, at), meanAround(stretch.before, at), tolerance.shake));
    };
    for (const FrameRange run : runsOf(stretch.own, isHarmed, subject.framesIn(0.1)))
        harms.push_back({stretch.bone, {stretch.first + run.first, stretch.first + run.last}});
}

/// `weights` are by frame. Adds the frames in which the joint was not at the baseline already.
void fadeToBaseline(Subject &subject, const Baseline &baseline, int bone, const std::vector<double> &weights,
                    std::vector<Harm> &undone)
{
    for (const FrameRange run : runsOf(subject.allFrames(), [&](int frame) { return weights[frame] > 0; })) {
        std::vector<Quaternion> rotations;
        bool changes = false;
        for (int frame = run.first; frame <= run.last; ++frame) {
            const auto [translation, rotation] = baseline.local(bone, frame);
            const Quaternion &turn = subject.motion.rotations[bone][frame];
            const Vector3 back = translation - subject.motion.translations[bone][frame];
            changes = changes || back.norm() > 1e-9 || turn.angularDistance(rotation) > 1e-7;
            rotations.push_back(turn.slerp(weights[frame], rotation));
            subject.motion.translations[bone].set(frame, translation - (1 - weights[frame]) * back);
        }
        if (!changes)
            continue;
        subject.setRotations(bone, run.first, rotations);
        undone.push_back({bone, run});
    }
}

} // namespace

std::vector<Harm> findHarm(const Subject &subject, const Baseline &baseline, const Tolerance &tolerance)
{
    std::vector<Harm> harms;
    forEachStretch(subject, baseline, [&](const Stretch &stretch) { addHarm(subject, stretch, tolerance, harms); });
    return harms;
}

std::vector<Harm> undoHarm(Subject &subject, const Baseline &baseline, const Tolerance &tolerance)
{
    // The last reaches over the whole take, and so leaves the joint just as the baseline has it.
    constexpr std::array reaches{0.08, 0.15, 0.3, 0.6, 1.2, 1e9, 1e9};
    std::vector<Harm> undone;
    for (const double seconds : reaches) {
        const std::vector<Harm> harms = findHarm(subject, baseline, tolerance);
        if (harms.empty())
            break;
        const int reach = subject.framesIn(seconds);
        std::map<int, FrameMask> marked;
        for (const Harm &harm : harms) {
            for (int bone = harm.bone; bone != noBone; bone = subject.skeleton[bone].parent)
                marked.try_emplace(bone, subject.frameCount())
                    .first->second.set(widened(harm.frames, 1, subject.allFrames()));
        }
        for (const auto &[bone, mask] : marked) {
            if (!subject.skeleton[bone].isTip())
                fadeToBaseline(subject, baseline, bone,
                               reach < subject.frameCount() ? envelope(mask.weights(), reach)
                                                            : std::vector(subject.frameCount(), 1.0),
                               undone);
        }
    }
    return undone;
}

void measureMove(const Subject &subject, const Baseline &baseline, Effect &effect)
{
    // The baseline's positions are floats.
    double furthest = 1e-6 * subject.scale;
    forEachStretch(subject, baseline, [&](const Stretch &stretch) {
        for (int at = stretch.own.first; at <= stretch.own.last; ++at) {
            if (const double gap = stretch.gaps[at] > furthest ? lastingGap(subject, stretch, at) : 0; gap > furthest) {
                effect.moved = furthest = gap;
                effect.bone = stretch.bone;
                effect.frame = stretch.first + at;
            }
        }
    });
}

} // namespace marey::animation::repair
