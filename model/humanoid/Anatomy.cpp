#include "model/humanoid/Anatomy.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// A limb's main joints are among its first few, however many fingers or links follow.
constexpr int jointsSearched = 16;

/// How well the bones `from` to `to` of a chain pass for one bone: 1 if they are one, 0 if they bend.
double oneBone(const Anatomy &anatomy, std::span<const int> chain, int from, int to)
{
    double whole = 0;
    for (int at = from + 1; at <= to; ++at)
        whole += anatomy.lengths[chain[at]];
    double fit = 1;
    double covered = 0;
    bool isSplit = false;
    for (int at = from + 1; at < to; ++at) {
        covered += anatomy.lengths[chain[at]];
        if (anatomy.isOnParent(chain[at]) || whole - covered <= 0.005 * anatomy.size)
            continue;
        isSplit = true;
        // A twist joint lies well inside its bone.
        if (!anatomy.names[chain[at]].isHelper)
            fit *= covered > 0.25 * whole && covered < 0.72 * whole ? 0.8 : 0.5;
    }
    const auto bends = [&](const Positions &pose) {
        return (pose[chain[to]] - pose[chain[from]]).norm() < 0.998 * whole;
    };
    return isSplit && std::ranges::any_of(anatomy.poses, bends) ? 0 : fit;
}

/// How much a name speaks for a joint being the upper, the middle and the end one of a limb.
std::array<double, 3> nameWeights(const JointName &name)
{
    const bool lowerArm = name.says({u"forearm", u"lowarm", u"loarm", u"lowerarm", u"elbow", u"radius"});
    const bool thigh = name.says({u"upleg", u"upperleg", u"thigh", u"femur", u"hip"});
    const bool collar = name.says({u"clavicle", u"collar"});
    const bool upperArm = name.says({u"upperarm", u"uparm", u"humerus"});
    const bool finger = name.says({u"thumb", u"index", u"pinky", u"finger"});
    // Rigs use some words for different joints, but none calls a collar bone or a finger a long bone of a limb.
    const auto weight = [&](bool said, bool denied) {
        return said ? 1.15 : denied || collar ? 0.7 : name.isHelper ? 0.9 : 1;
    };
    return {
        weight(thigh || (!lowerArm && name.says({u"arm", u"humerus", u"shoulder", u"shldr"})), lowerArm || finger),
        weight(lowerArm || (!thigh && name.says({u"leg", u"knee", u"shin", u"calf", u"tibia"})), upperArm || finger),
        weight(name.says({u"ankle", u"foot", u"hand", u"wrist"}), lowerArm || upperArm)};
}

/// The two bones in a row of which the shorter is longest.
FoundLimb mainJoints(const Anatomy &anatomy, std::span<const int> chain)
{
    const int count = std::min(static_cast<int>(chain.size()), jointsSearched);
    std::vector<double> along;
    std::vector<std::array<double, 3>> weights;
    Eigen::MatrixXd fits = Eigen::MatrixXd::Zero(count, count);
    for (int at = 0; at < count; ++at) {
        along.push_back(at == 0 ? 0 : along.back() + anatomy.lengths[chain[at]]);
        weights.push_back(nameWeights(anatomy.names[chain[at]]));
        // Of joints in one place, a bone belongs to the last, and a hand or a foot starts at the first.
        if (at + 1 < count && anatomy.isOnParent(chain[at + 1])) {
            weights[at][0] *= 0.95;
            weights[at][1] *= 0.95;
        }
        // However long a foot is, no knee is near the floor.
        if (!anatomy.standing.empty() && anatomy.standing[chain[at]].y() < 0.35 * anatomy.standing[chain[0]].y())
            weights[at][1] *= 0.3;
        // A bone that starts on the spine is a collar bone or the pelvis, however long it is.
        if (anatomy.lengths[chain[0]] + along[at] < 0.02 * anatomy.size)
            weights[at][0] *= 0.5;
        if (anatomy.isOnParent(chain[at]) || anatomy.skeleton[chain[at]].isTip())
            weights[at][2] *= 0.95;
        for (int from = 0; from < at; ++from)
            fits(from, at) = oneBone(anatomy, chain, from, at);
    }
    FoundLimb limb{.base = chain.front()};
    double best = 0;
    for (int a = 0; a < count; ++a) {
        for (int b = a + 1; b < count; ++b) {
            for (int c = b + 1; c < count; ++c) {
                const double upper = along[b] - along[a];
                const double lower = along[c] - along[b];
                const double score = (std::min(upper, lower) + 0.1 * std::max(upper, lower)) * fits(a, b) * fits(b, c) *
                                     weights[a][0] * weights[b][1] * weights[c][2];
                if (score <= best || std::min(upper, lower) < 0.35 * std::max(upper, lower))
                    continue;
                best = score;
                limb = {{chain[a], chain[b], chain[c]}, chain.front(), upper, lower};
            }
        }
    }
    return limb;
}

int ballOf(const Anatomy &anatomy, std::span<const int> chain, int ankle)
{
    int first = noBone;
    for (const int bone : chain) {
        if (bone <= ankle || anatomy.skeleton[bone].isTip() || anatomy.names[bone].isHelper ||
            anatomy.distance(bone, ankle) < 0.02 * anatomy.size)
            continue;
        if (anatomy.names[bone].says({u"toe", u"ball"}))
            return bone;
        if (first == noBone)
            first = bone;
    }
    return first;
}

/// Whether two branches of one fork have much the same bones.
bool areTwins(const Anatomy &anatomy, std::span<const int> a, std::span<const int> b)
{
    const auto isAlike = [&](int one, int other) {
        return std::abs(anatomy.lengths[one] - anatomy.lengths[other]) < 0.06 * anatomy.reaches[a.front()];
    };
    const std::size_t count = std::min({a.size(), b.size(), std::size_t{6}});
    return anatomy.skeleton[a.front()].parent == anatomy.skeleton[b.front()].parent &&
           std::abs(anatomy.reaches[a.front()] - anatomy.reaches[b.front()]) < 0.15 * anatomy.reaches[a.front()] &&
           std::ranges::equal(a.first(count), b.first(count), isAlike);
}

/// Where two choices of joints are close, a twin among `others` decides, so that both sides have the same.
FoundLimb limbFrom(const Anatomy &anatomy, int base, std::span<const FoundLimb> others)
{
    const std::vector<int> chain = anatomy.chainFrom(base);
    FoundLimb limb = mainJoints(anatomy, chain);
    for (const FoundLimb &other : others) {
        const std::vector<int> twin = anatomy.chainFrom(other.base);
        const auto placeOf = [&](int bone) { return std::ranges::find(twin, bone) - twin.begin(); };
        if (!areTwins(anatomy, chain, twin) || placeOf(other.joints.end) >= std::ssize(chain))
            continue;
        limb.joints = {chain[placeOf(other.joints.upper)], chain[placeOf(other.joints.middle)],
                       chain[placeOf(other.joints.end)]};
        limb.upperLength = anatomy.lengthBetween(limb.joints.upper, limb.joints.middle);
        limb.lowerLength = anatomy.lengthBetween(limb.joints.middle, limb.joints.end);
        break;
    }
    if (!limb.joints.isWhole())
        return limb;
    limb.joints.ball = ballOf(anatomy, chain, limb.joints.end);
    for (const int bone : chain) {
        const JointName &name = anatomy.names[bone];
        limb.leftVotes += int(name.side == Side::Left) - int(name.side == Side::Right);
        limb.legVotes += int(name.says({u"leg", u"thigh", u"femur", u"knee", u"shin", u"calf", u"tibia", u"ankle",
                                        u"foot", u"toe"})) -
                         int(name.says({u"arm", u"shoulder", u"humerus", u"elbow", u"radius", u"wrist", u"hand"}));
    }
    return limb;
}

} // namespace

Anatomy::Anatomy(const Skeleton &bones, PositionFrames posed)
    : skeleton(bones), poses(posed), children(bones.size()), lengths(bones.size()), reaches(bones.size())
{
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        names.emplace_back(skeleton[bone].name);
        if (const int parent = skeleton[bone].parent; parent != noBone) {
            children[parent].push_back(bone);
            lengths[bone] = distance(bone, parent);
        }
    }
    for (int bone = static_cast<int>(skeleton.size()) - 1; bone >= 0; --bone) {
        double longest = 0;
        for (const int child : children[bone]) {
            // Control bones follow the hands and feet from afar.
            if (names[child].isHelper && names[child].stem.startsWith(u"ik"))
                reaches[child] = 0;
            size = std::max(size, std::min(longest, reaches[child]));
            longest = std::max(longest, reaches[child]);
        }
        reaches[bone] = lengths[bone] + longest;
    }
}

double Anatomy::distance(int a, int b) const
{
    std::vector<double> distances;
    distances.reserve(poses.size());
    for (const Positions &pose : poses)
        distances.push_back((pose[a] - pose[b]).norm());
    return quantile(std::move(distances), 0.5);
}

double Anatomy::lengthBetween(int above, int bone) const
{
    double length = 0;
    for (; bone != above; bone = skeleton[bone].parent)
        length += lengths[bone];
    return length;
}

std::vector<int> Anatomy::chainFrom(int bone) const
{
    std::vector<int> chain{bone};
    while (!children[chain.back()].empty())
        chain.push_back(std::ranges::max(children[chain.back()], {}, [&](int child) { return reaches[child]; }));
    return chain;
}

std::vector<FoundLimb> findLimbs(const Anatomy &anatomy)
{
    // Fingers that hang from a forearm with no wrist start together, far from it, and are one branch.
    const auto isLesserFinger = [&](int bone) {
        const int parent = anatomy.skeleton[bone].parent;
        const auto outreaches = [&](int other) {
            return std::pair(anatomy.reaches[other], bone) > std::pair(anatomy.reaches[bone], other) &&
                   anatomy.distance(other, bone) < 0.35 * anatomy.lengths[bone];
        };
        return parent != noBone && anatomy.lengths[bone] > 0.5 * anatomy.reaches[bone] &&
               std::ssize(anatomy.children[parent]) <= jointsSearched &&
               std::ranges::any_of(anatomy.children[parent], outreaches);
    };
    const auto isLong = [&](int bone) { return anatomy.reaches[bone] > 0.38 * anatomy.size && !isLesserFinger(bone); };
    const auto longChildren = [&](int bone) { return std::ranges::count_if(anatomy.children[bone], isLong); };
    std::vector<FoundLimb> limbs;
    for (int bone = 0; bone < std::ssize(anatomy.skeleton); ++bone) {
        if (!isLong(bone) || longChildren(bone) > 0)
            continue;
        int base = bone;
        while (anatomy.skeleton[base].parent != noBone && longChildren(anatomy.skeleton[base].parent) == 1)
            base = anatomy.skeleton[base].parent;
        if (anatomy.skeleton[base].parent == noBone || anatomy.names[base].says({u"tail"}))
            continue;
        if (const FoundLimb limb =
                limbFrom(anatomy, base, std::span(limbs).last(std::min<std::size_t>(limbs.size(), 8)));
            limb.joints.isWhole())
            limbs.push_back(limb);
    }
    return limbs;
}

} // namespace marey::animation
