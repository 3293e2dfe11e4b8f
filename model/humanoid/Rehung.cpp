#include "model/humanoid/Rehung.h"

#include "model/animation/Runs.h"

namespace marey::animation {

namespace {

std::vector<Rehung::Link> ownLinks(const Skeleton &rig)
{
    std::vector<Rehung::Link> links(rig.size());
    for (int bone = 0; bone < std::ssize(rig); ++bone)
        links[bone] = {bone, rig[bone].parent};
    return links;
}

/// The bones with skin, and how they lie.
class Strays
{
public:
    Strays(const Skeleton &rig, const std::vector<bool> &hasSkin)
        : m_rig(rig), m_hasSkin(hasSkin), m_model(rig, rig.reference()), m_ends(m_model.positions)
    {
        Eigen::AlignedBox3d box;
        for (int bone = 0; bone < std::ssize(rig); ++bone) {
            const int parent = rig[bone].parent;
            const auto reach = [&](const Vector3 &end) { return (end - m_model.positions[parent]).norm(); };
            if (parent != noBone && (hasSkin[bone] || rig[bone].isTip()) &&
                reach(m_model.positions[bone]) > reach(m_ends[parent]))
                m_ends[parent] = m_model.positions[bone];
            if (hasSkin[bone]) {
                skinned.push_back(bone);
                box.extend(m_model.positions[bone]);
            }
        }
        m_middle = box.center();
        m_size = box.diagonal().norm();
    }

    /// The bone with skin that it hangs from, perhaps through controls; or noBone.
    int carrierOf(int bone) const
    {
        for (int above = m_rig[bone].parent; above != noBone; above = m_rig[above].parent) {
            if (m_hasSkin[above])
                return above;
            for (const int twin : skinned) {
                if (liesOn(twin, above) && !liesOn(twin, bone) && !isWithin(m_rig, twin, bone))
                    return twin;
            }
        }
        return noBone;
    }

    double distance(int bone, int carrier) const
    {
        const int side = sideOf(carrier);
        if (side != 0 && side != sideOf(bone))
            return std::numeric_limits<double>::infinity();
        const Vector3 along = m_ends[carrier] - m_model.positions[carrier];
        const Vector3 away = m_model.positions[bone] - m_model.positions[carrier];
        // A limb's bones hang from each other's ends, and fingers start side by side.
        return (away - std::clamp(away.dot(along) / (along.squaredNorm() + 1e-30), side == 0 ? 0 : 0.5, 1.0) * along)
            .norm();
    }

    /// Least for the root of the spine.
    double eccentricity(int bone) const
    {
        return (m_model.positions[bone] - m_middle).norm() + std::abs(sideOf(bone)) * m_size;
    }

    std::vector<int> skinned;

private:
    bool liesOn(int a, int b) const
    {
        return (m_model.positions[a] - m_model.positions[b]).norm() < 1e-4 * m_size &&
               m_model.rotations[a].angularDistance(m_model.rotations[b]) < 0.01;
    }

    int sideOf(int bone) const
    {
        const double x = (m_model.positions[bone].x() + m_ends[bone].x()) / 2 - m_middle.x();
        return int(x > 0.01 * m_size) - int(x < -0.01 * m_size);
    }

    const Skeleton &m_rig;
    const std::vector<bool> &m_hasSkin;
    ModelPose m_model;
    Positions m_ends;
    Vector3 m_middle;
    double m_size;
};

} // namespace

Rehung::Rehung(const Skeleton &rig, const std::vector<Link> &given, const HumanoidMap &body)
{
    std::vector<std::vector<int>> children(given.size());
    std::vector<int> open;
    for (int link = static_cast<int>(given.size()) - 1; link >= 0; --link) {
        if (given[link].parent != leftOut)
            (given[link].parent == noBone ? open : children[given[link].parent]).push_back(link);
    }
    std::vector<int> bones(given.size(), noBone);
    while (!open.empty()) {
        const int link = open.back();
        open.pop_back();
        open.insert(open.end(), children[link].begin(), children[link].end());
        bones[link] = static_cast<int>(links.size());
        Link &added = links.emplace_back(given[link]);
        added.parent = added.parent == noBone ? noBone : bones[added.parent];
        const Bone &own = rig[added.bone];
        skeleton.bones.push_back(link < std::ssize(rig) ? Bone{own.name, added.parent, own.kind, own.key}
                                                        : Bone{{}, added.parent, Bone::Kind::Carrier});
    }
    skeleton.humanoid = body;
    for (const NamedPart &part : partsOf(skeleton.humanoid))
        *part.bone = *part.bone == noBone ? noBone : bones[*part.bone];
    skeleton.rest = poseOf({rig, rig.reference()});
    if (rig.bindPose)
        skeleton.bindPose = skeleton.rest;
}

Rehung::Rehung(const Skeleton &rig) : Rehung(rig, ownLinks(rig), rig.humanoid) {}

Pose Rehung::poseOf(const ModelPose &rig) const
{
    Pose pose;
    for (int bone = 0; bone < std::ssize(links); ++bone) {
        const int parent = links[bone].parent;
        const Quaternion back =
            parent == noBone ? Quaternion::Identity() : rig.rotations[links[parent].bone].conjugate();
        pose.translations.push_back(
            back * Vector3(positionOf(bone, rig) - (parent == noBone ? Vector3::Zero() : positionOf(parent, rig))));
        pose.rotations.push_back(back * rig.rotations[links[bone].bone]);
    }
    return pose;
}

void gatherStrays(const Skeleton &rig, const std::vector<bool> &hasSkin, std::vector<Rehung::Link> &links)
{
    // Well above a rig with a full face. The work grows as its square.
    constexpr std::size_t mostBones = 3000;
    const auto isLeftOut = [&](int bone) { return links[bone].parent == Rehung::leftOut; };
    if (rig.size() > mostBones)
        return;
    const Strays strays(rig, hasSkin);
    struct Waiting {
        int bone;
        int given;
        int nearest = noBone;
        double distance = std::numeric_limits<double>::infinity();
    };
    std::vector<Waiting> waiting;
    for (const int bone : strays.skinned) {
        // A root that a few vertices are weighted to still lies above the body.
        const auto isBelow = [&](int other) { return !isLeftOut(other) && isWithin(rig, other, bone); };
        if (isLeftOut(bone) && std::ranges::none_of(strays.skinned, isBelow))
            waiting.push_back({bone, strays.carrierOf(bone)});
    }
    const auto offer = [&](int carrier) {
        for (Waiting &stray : waiting) {
            const double distance = stray.given == carrier  ? -1
                                    : stray.given == noBone ? strays.distance(stray.bone, carrier)
                                                            : stray.distance;
            if (distance < stray.distance)
                stray = {stray.bone, stray.given, carrier, distance};
        }
    };
    for (const int bone : strays.skinned) {
        if (!isLeftOut(bone))
            offer(bone);
    }
    // Prim's method. With no body yet, it starts from the middle.
    if (!waiting.empty() && waiting.size() == strays.skinned.size())
        std::ranges::min_element(waiting, {}, [&](const Waiting &stray) {
            return std::pair(stray.given != noBone, strays.eccentricity(stray.bone));
        })->distance = -1;
    while (!waiting.empty()) {
        const auto next = std::ranges::min_element(waiting, {}, &Waiting::distance);
        if (std::isinf(next->distance))
            break;
        const int bone = next->bone;
        links[bone].parent = next->nearest;
        if (bone + 1 < std::ssize(rig) && rig[bone + 1].isTip())
            links[bone + 1].parent = bone;
        waiting.erase(next);
        offer(bone);
    }
}

} // namespace marey::animation
