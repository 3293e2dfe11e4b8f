#include "model/humanoid/JointName.h"
#include "model/humanoid/Recognise.h"

#include <algorithm>

namespace marey::animation {

namespace {

class Matcher
{
public:
    explicit Matcher(const Skeleton &skeleton)
        : m_skeleton(skeleton), m_children(skeleton.size() + 1), m_twins(skeleton.size(), noBone)
    {
        for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
            m_names.emplace_back(skeleton[bone].name);
            m_children[skeleton[bone].parent + 1].push_back(bone);
        }
    }

    /// Pairs two parts and their ancestors, unless they lie at different depths.
    void pairParts(int left, int right)
    {
        std::vector<std::pair<int, int>> steps;
        for (; left != right; left = m_skeleton[left].parent, right = m_skeleton[right].parent) {
            if (left == noBone || right == noBone || m_twins[left] != noBone || m_twins[right] != noBone)
                break;
            steps.emplace_back(left, right);
        }
        if (left == right || (left != noBone && right != noBone && m_twins[left] == right)) {
            for (const auto &[a, b] : steps)
                pair(a, b);
        }
    }

    /// Pairs the children of two twins, or those of one bone in the middle among themselves.
    void pairChildren(int parent, int twin)
    {
        const std::vector<int> &own = m_children[parent + 1];
        const std::vector<int> &others = m_children[twin + 1];
        for (const int child : own) {
            const JointName &name = m_names[child];
            if (name.side == Side::None && parent == twin)
                continue;
            for (const int other : others) {
                if (name.stem == m_names[other].stem && (parent != twin || m_names[other].side != Side::None) &&
                    (name.side != m_names[other].side || name.side == Side::None))
                    pair(child, other);
            }
        }
        const std::vector<int> ownLeft = unpaired(own);
        const std::vector<int> othersLeft = unpaired(others);
        for (std::size_t at = 0; at < ownLeft.size() && ownLeft.size() == othersLeft.size(); ++at)
            pair(ownLeft[at], othersLeft[at]);
    }

    const std::vector<int> &twins() const { return m_twins; }

private:
    void pair(int a, int b)
    {
        if (m_twins[a] == noBone && m_twins[b] == noBone && m_skeleton[a].isTip() == m_skeleton[b].isTip()) {
            m_twins[a] = b;
            m_twins[b] = a;
        }
    }

    std::vector<int> unpaired(std::vector<int> bones) const
    {
        std::erase_if(bones, [&](int bone) { return m_twins[bone] != noBone; });
        return bones;
    }

    const Skeleton &m_skeleton;
    std::vector<JointName> m_names;
    /// By parent plus one, so that the roots come first.
    std::vector<std::vector<int>> m_children;
    std::vector<int> m_twins;
};

} // namespace

std::vector<int> findTwins(const Skeleton &skeleton, const HumanoidMap &body)
{
    Matcher matcher(skeleton);
    for (const auto &[left, right] : {body.arms, body.legs}) {
        for (const auto joint : {&Limb::upper, &Limb::middle, &Limb::end, &Limb::ball})
            matcher.pairParts(left.*joint, right.*joint);
    }
    matcher.pairChildren(noBone, noBone);
    for (int bone = 0; bone < std::ssize(skeleton); ++bone) {
        if (const int twin = matcher.twins()[bone]; twin >= bone)
            matcher.pairChildren(bone, twin);
    }
    return matcher.twins();
}

} // namespace marey::animation
