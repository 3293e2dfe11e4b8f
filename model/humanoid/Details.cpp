#include "model/humanoid/Details.h"

#include <algorithm>

namespace marey::animation {

namespace {

using Joints = std::vector<int>;

/// Without tips and helpers, nor a joint that only doubles the one above it.
Joints properJoints(const Anatomy &anatomy, Joints bones)
{
    std::erase_if(bones, [&](int bone) {
        return !anatomy.skeleton[bone].isJoint() || anatomy.names[bone].isHelper ||
               anatomy.lengths[bone] < 1e-4 * anatomy.size;
    });
    return bones;
}

/// From the top down, without either end.
Joints bonesBetween(const Anatomy &anatomy, int above, int below)
{
    Joints bones;
    if (above == below || !isWithin(anatomy.skeleton, below, above))
        return bones;
    for (int bone = anatomy.skeleton[below].parent; bone != above; bone = anatomy.skeleton[bone].parent)
        bones.insert(bones.begin(), bone);
    return bones;
}

template <std::size_t Count>
void fillRow(JointRow<Count> &row, const Joints &joints)
{
    std::copy_n(joints.begin(), std::min(joints.size(), Count), row.begin());
}

int clavicleOf(const Anatomy &anatomy, int upperArm, int otherArm)
{
    Joints bones = bonesBetween(anatomy, commonAncestor(anatomy.skeleton, upperArm, otherArm), upperArm);
    std::erase_if(bones, [&](int bone) {
        return !anatomy.skeleton[bone].isJoint() || anatomy.names[bone].isHelper ||
               anatomy.distance(bone, upperArm) < 0.01 * anatomy.size;
    });
    // A collar bone starts a little to the side of the breastbone.
    const auto misfit = [&](int bone) {
        return std::pair(!anatomy.names[bone].says({u"clavicle", u"collar", u"shoulder"}),
                         std::abs(anatomy.distance(bone, upperArm) - 0.4 * anatomy.distance(upperArm, otherArm)));
    };
    return bones.empty() ? noBone : std::ranges::min(bones, {}, misfit);
}

/// The chains below a bone that do not fork again.
void gatherBranches(const Anatomy &anatomy, int bone, std::vector<Joints> &branches)
{
    const auto leadsOn = [&](int child) { return anatomy.reaches[child] > 0.005 * anatomy.size; };
    for (const int child : anatomy.children[bone]) {
        const Joints chain = anatomy.chainFrom(child);
        const auto fork = std::ranges::find_if(
            chain, [&](int at) { return std::ranges::count_if(anatomy.children[at], leadsOn) > 1; });
        if (fork != chain.end())
            gatherBranches(anatomy, *fork, branches);
        else if (Joints joints = properJoints(anatomy, chain); !joints.empty())
            branches.push_back(std::move(joints));
    }
}

/// Its place among Fingers; -1 if its names do not say.
int namedFinger(const Anatomy &anatomy, const Joints &branch)
{
    const JointName &name = anatomy.names[branch[branch.size() / 2]];
    const std::array said{name.says({u"thumb"}), name.says({u"index"}), name.says({u"mid"}), name.says({u"ring"}),
                          name.says({u"pink", u"little"})};
    const auto *found = std::ranges::find(said, true);
    return found == said.end() ? -1 : static_cast<int>(found - said.begin());
}

/// The thumb ends nearest to the wrist, and the others lie in a row from it.
void sortByShape(const Anatomy &anatomy, int wrist, std::vector<Joints> &branches)
{
    std::erase_if(branches, [](const Joints &branch) { return branch.size() < 2; });
    if (branches.size() < 2 || branches.size() > std::tuple_size_v<Fingers>) {
        branches.clear();
        return;
    }
    const auto knuckle = [](const Joints &branch) { return branch[(branch.size() - 1) / 2]; };
    const auto reach = [&](const Joints &branch) { return anatomy.distance(wrist, knuckle(branch)); };
    std::swap(branches.front(), *std::ranges::min_element(branches, {}, reach));
    std::ranges::sort(std::span(branches).subspan(1), {}, [&](const Joints &branch) {
        return anatomy.distance(knuckle(branches.front()), branch.front());
    });
}

Fingers fingersOf(const Anatomy &anatomy, int wrist)
{
    std::vector<Joints> branches;
    gatherBranches(anatomy, wrist, branches);
    const bool areNamed =
        std::ranges::any_of(branches, [&](const Joints &branch) { return namedFinger(anatomy, branch) >= 0; });
    if (!areNamed)
        sortByShape(anatomy, wrist, branches);
    Fingers fingers;
    for (int at = 0; at < std::ssize(branches); ++at) {
        Joints &branch = branches[at];
        const int finger = areNamed ? namedFinger(anatomy, branch) : at;
        if (finger < 0 || fingers[finger][0] != noBone)
            continue;
        // A bone of the palm starts nearer to the wrist than it is long.
        if (finger > 0 && branch.size() > 3 && anatomy.distance(wrist, branch[0]) < anatomy.lengths[branch[1]])
            branch.erase(branch.begin());
        fillRow(fingers[finger], branch);
    }
    return fingers;
}

} // namespace

void findDetails(HumanoidMap &body, const Anatomy &anatomy)
{
    fillRow(body.back, properJoints(anatomy, bonesBetween(anatomy, body.spine, body.chest)));
    fillRow(body.upperNeck, properJoints(anatomy, bonesBetween(anatomy, body.neck, body.head)));
    if (!body.hasArms())
        return;

    for (int side = 0; side < 2; ++side) {
        body.clavicles[side] = clavicleOf(anatomy, body.arms[side].upper, body.arms[1 - side].upper);
        body.fingers[side] = fingersOf(anatomy, body.arms[side].end);
    }
}

} // namespace marey::animation
