#include "model/humanoid/Recognise.h"

#include "model/humanoid/Details.h"

#include <algorithm>
#include <optional>

namespace marey::animation {

namespace {

/// More than this many limbs is no human, whatever it wears or carries.
constexpr int mostLimbs = 24;

/// Two limbs that are alike.
struct Pair {
    std::array<FoundLimb, 2> limbs;
    int fork = noBone;
    double score = 0;

    std::array<Limb, 2> joints() const { return {limbs[0].joints, limbs[1].joints}; }
    double length() const { return (limbs[0].length() + limbs[1].length()) / 2; }
    int legVotes() const { return limbs[0].legVotes + limbs[1].legVotes; }
    int leftVotes() const { return limbs[0].leftVotes - limbs[1].leftVotes; }
    bool has(const FoundLimb &limb) const { return limbs[0].base == limb.base || limbs[1].base == limb.base; }
};

/// The likeliest first.
std::vector<Pair> pairsOf(const Anatomy &anatomy, const std::vector<FoundLimb> &limbs)
{
    const auto likeness = [](double a, double b) { return std::min(a, b) / std::max(a, b); };
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < limbs.size(); ++i) {
        for (std::size_t j = i + 1; j < limbs.size(); ++j) {
            const FoundLimb &a = limbs[i];
            const FoundLimb &b = limbs[j];
            Pair pair{{a, b}, commonAncestor(anatomy.skeleton, a.base, b.base)};
            const double alike = likeness(a.upperLength, b.upperLength) * likeness(a.lowerLength, b.lowerLength);
            if (pair.fork == noBone || alike < 0.65 || a.legVotes * b.legVotes < 0 || a.leftVotes * b.leftVotes > 0)
                continue;
            const double apart = anatomy.distance(a.joints.upper, b.joints.upper);
            pair.score =
                alike * alike * pair.length() / (pair.length() + apart) + (a.legVotes * b.legVotes > 0 ? 1 : 0);
            pairs.push_back(pair);
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), &Pair::score);
    return pairs;
}

/// An animal has a long trunk, across its legs; a hand or a spider has no trunk.
bool isHuman(const Anatomy &anatomy, const Pair &legs, const Pair &arms)
{
    std::vector<double> trunks;
    std::vector<double> alignments;
    for (const Positions &pose : anatomy.poses) {
        const Vector3 pelvis = between(legs.joints(), pose);
        const Vector3 trunk = between(arms.joints(), pose) - pelvis;
        const Vector3 feet = (pose[legs.limbs[0].joints.end] + pose[legs.limbs[1].joints.end]) / 2;
        trunks.push_back(trunk.norm() / legs.length());
        alignments.push_back(trunk.normalized().dot((pelvis - feet).normalized()));
    }
    const double trunk = quantile(trunks, 0.75);
    const double arm = arms.length() / legs.length();
    const bool stands = quantile(alignments, 0.75) > 0.7;
    return legs.fork != arms.fork && trunk > 0.25 && arm > 0.3 && (stands ? trunk < 2 : trunk < 0.95 && arm < 0.9);
}

/// Above zero if the first leg is the left: knees and feet point forwards.
double leftByShape(const Anatomy &anatomy, const std::array<Limb, 2> &legs, const std::array<Limb, 2> &arms)
{
    double sum = 0;
    for (const Positions &pose : anatomy.poses) {
        const Vector3 across = pose[legs[0].upper] - pose[legs[1].upper];
        for (const Limb &leg : legs) {
            const Vector3 thigh = pose[leg.upper] - pose[leg.middle];
            const Vector3 shin = pose[leg.middle] - pose[leg.end];
            const Vector3 foot = pose[anatomy.chainFrom(leg.end).back()] - pose[leg.end];
            sum += (thigh.cross(shin) + shin.cross(foot)).dot(across);
        }
        // With straight legs and no feet, it is taken to face as most rigs do.
        sum += 1e-6 * across.x() * (between(arms, pose) - between(legs, pose)).squaredNorm();
    }
    return sum;
}

void placeLimbs(HumanoidMap &body, const Anatomy &anatomy, const std::optional<Pair> &legs,
                const std::optional<Pair> &arms)
{
    if (legs) {
        body.legs = legs->joints();
        const double left = legs->leftVotes() != 0 ? legs->leftVotes()
                                                   : leftByShape(anatomy, body.legs, arms ? arms->joints() : body.legs);
        if (left < 0)
            std::swap(body.legs[0], body.legs[1]);
    }
    if (!arms)
        return;
    body.arms = arms->joints();
    double left = arms->leftVotes();
    for (const Positions &pose : anatomy.poses) {
        if (legs && arms->leftVotes() == 0)
            left += (pose[body.arms[0].upper] - pose[body.arms[1].upper])
                        .dot(pose[body.legs[0].upper] - pose[body.legs[1].upper]);
    }
    if (left < 0)
        std::swap(body.arms[0], body.arms[1]);
    body.arms[0].ball = body.arms[1].ball = noBone;
}

int hipsOf(const Anatomy &anatomy, const Pair &legs, const std::optional<Pair> &arms)
{
    const auto isNear = [&](int bone) {
        return bone != noBone && anatomy.distance(bone, legs.limbs[0].joints.upper) < 0.5 * legs.length();
    };
    const int carrier = arms ? commonAncestor(anatomy.skeleton, legs.fork, arms->fork) : legs.fork;
    // Some rigs hang the legs from the first joint of the spine.
    for (int bone = carrier; isNear(bone); bone = anatomy.skeleton[bone].parent) {
        if (anatomy.names[bone].says({u"hip", u"pelvis"}))
            return bone;
    }
    return isNear(carrier) ? carrier : legs.fork;
}

/// The joints from the chest's branch that leads furthest from the hips, down to where it forks or ends.
std::vector<int> neckAndHead(const Anatomy &anatomy, const HumanoidMap &body, const Pair &arms)
{
    int first = noBone;
    double furthest = 0;
    for (const int child : anatomy.children[arms.fork]) {
        const auto holds = [&](const FoundLimb &arm) { return isWithin(anatomy.skeleton, arm.base, child); };
        if (anatomy.skeleton[child].isTip() || std::ranges::any_of(arms.limbs, holds))
            continue;
        const int from = body.hips == noBone ? arms.fork : body.hips;
        if (const double away = anatomy.distance(anatomy.chainFrom(child).back(), from); away > furthest) {
            furthest = away;
            first = child;
        }
    }
    if (first == noBone)
        return {};
    std::vector<int> joints;
    for (const int bone : anatomy.chainFrom(first)) {
        if (!anatomy.skeleton[bone].isTip())
            joints.push_back(bone);
        if (anatomy.children[bone].size() > 1)
            return joints;
    }
    // A last joint that carries nothing, after a long bone, only marks the crown.
    const int last = joints.back();
    if (joints.size() > 2 && anatomy.children[last].empty() &&
        anatomy.lengths[last] > 1.3 * anatomy.lengths[anatomy.skeleton[last].parent])
        joints.pop_back();
    return joints;
}

void placeHead(HumanoidMap &body, const Anatomy &anatomy, const Pair &arms)
{
    const int trunk = body.hips == noBone ? arms.fork : commonAncestor(anatomy.skeleton, body.hips, arms.fork);
    const auto named = [&](QStringView word) {
        for (int bone = trunk; bone < std::ssize(anatomy.skeleton); ++bone) {
            const JointName &name = anatomy.names[bone];
            if (name.side == Side::None && name.says({word}) && isWithin(anatomy.skeleton, bone, trunk))
                return bone;
        }
        return noBone;
    };
    body.head = named(u"head");
    body.neck = named(u"neck");
    if (body.head != noBone && body.neck != noBone && body.head != body.neck)
        return;
    const std::vector<int> joints = neckAndHead(anatomy, body, arms);
    if (body.head == noBone && !joints.empty() && joints.back() != body.neck)
        body.head = joints.back();
    if (body.neck == noBone || body.neck == body.head)
        body.neck = !joints.empty() && joints.front() < body.head ? joints.front() : noBone;
}

void placeTrunk(HumanoidMap &body, const Anatomy &anatomy, const Pair &arms)
{
    const Skeleton &skeleton = anatomy.skeleton;
    // Some rigs hang the collar bones from the neck.
    int chest = arms.fork;
    while (chest != noBone && (chest == body.neck || chest == body.head || anatomy.names[chest].says({u"neck"})))
        chest = skeleton[chest].parent;
    if (chest == noBone || chest == body.hips)
        return;
    body.chest = chest;
    if (body.hips == noBone)
        return;
    for (int bone = skeleton[chest].parent; bone != noBone && !isWithin(skeleton, body.hips, bone);
         bone = skeleton[bone].parent) {
        if (!anatomy.names[bone].isHelper && !anatomy.names[bone].says({u"hip", u"pelvis"}))
            body.spine = bone;
    }
}

HumanoidMap bodyOf(const Anatomy &anatomy, const std::optional<Pair> &legs, const std::optional<Pair> &arms)
{
    HumanoidMap body;
    placeLimbs(body, anatomy, legs, arms);
    if (legs)
        body.hips = hipsOf(anatomy, *legs, arms);
    if (arms) {
        placeHead(body, anatomy, *arms);
        placeTrunk(body, anatomy, *arms);
    }
    findDetails(body, anatomy);
    return body;
}

/// By their names; or else the arms hang below the legs' fork; or else they are shorter.
bool areLegs(const Anatomy &anatomy, const Pair &pair, const Pair &other)
{
    if (pair.legVotes() != other.legVotes())
        return pair.legVotes() > other.legVotes();
    if (std::max(pair.length(), other.length()) < 1.15 * std::min(pair.length(), other.length()))
        return !isWithin(anatomy.skeleton, pair.fork, other.fork);
    return pair.length() > other.length();
}

/// Where names say nothing, a limb that reaches the floor is a leg, and any other to one side is an arm.
void voteByPlace(const Anatomy &anatomy, const Positions &standing, std::vector<FoundLimb> &limbs)
{
    Eigen::AlignedBox3d box;
    for (const Vector3 &place : standing)
        box.extend(place);
    for (FoundLimb &limb : limbs) {
        const double low = standing[anatomy.chainFrom(limb.base).back()].y() - box.min().y();
        const double aside = std::abs(standing[limb.joints.end].x() - box.center().x());
        if (limb.legVotes == 0 && aside > 0.02 * box.sizes().y())
            limb.legVotes = low < 0.1 * box.sizes().y() ? 1 : -1;
    }
}

} // namespace

HumanoidMap recogniseHumanoid(const Skeleton &skeleton, PositionFrames poses, const Positions &standing)
{
    if (poses.empty())
        return {};
    Anatomy anatomy(skeleton, poses);
    anatomy.standing = standing;
    std::vector<FoundLimb> limbs = findLimbs(anatomy);
    if (!standing.empty())
        voteByPlace(anatomy, standing, limbs);
    if (std::ssize(limbs) > mostLimbs)
        return {};
    const std::vector<Pair> pairs = pairsOf(anatomy, limbs);
    if (pairs.empty())
        return {};
    const Pair &best = pairs.front();
    // A head and a tail may pass for limbs, but more than that takes names.
    if (best.legVotes() == 0 && limbs.size() > 6)
        return {};
    bool hasSecondPair = false;
    for (const Pair &other : pairs) {
        if (best.has(other.limbs[0]) || best.has(other.limbs[1]) || best.legVotes() * other.legVotes() > 0 ||
            commonAncestor(skeleton, best.fork, other.fork) == noBone)
            continue;
        // Once a pair of twins has failed, one of them and a tail will not do either.
        if (std::exchange(hasSecondPair, true) &&
            skeleton[other.limbs[0].base].parent != skeleton[other.limbs[1].base].parent)
            continue;
        const auto [legs, arms] = areLegs(anatomy, best, other) ? std::tie(best, other) : std::tie(other, best);
        if (isHuman(anatomy, legs, arms))
            return bodyOf(anatomy, legs, arms);
    }
    if (hasSecondPair || limbs.size() > 3 || best.legVotes() == 0)
        return {};
    return best.legVotes() > 0 ? bodyOf(anatomy, best, std::nullopt) : bodyOf(anatomy, std::nullopt, best);
}

} // namespace marey::animation
