#include "model/sources/retarget/CopyPose.h"

#include "model/animation/Smooth.h"

namespace marey::animation::retarget {

using kinematics::directionOr;

PoseCopier::PoseCopier(const Figure &from, const Figure &to, double rise, bool isExact)
    : m_from(from),
      m_to(to),
      m_scale(to.legLength() / from.legLength()),
      m_rise(rise),
      m_isExact(isExact),
      m_rules(to.skeleton().size()),
      m_rotations(m_rules.size()),
      m_isSet(m_rules.size())
{
    const HumanoidMap &theirs = from.body();
    const HumanoidMap &ours = to.body();
    const auto halfWidth = [](const Figure &figure) { return figure.positions()[figure.body().legs[0].upper].norm(); };
    m_narrowness = std::max(0.0, m_scale * halfWidth(from) - halfWidth(to));
    m_keptList = std::min(1.0, 1.5 * m_scale * halfWidth(from) / std::max(halfWidth(to), 1e-9));
    std::array trunks{trunkOf(theirs), trunkOf(ours)};
    std::array necks{neckOf(theirs), neckOf(ours)};
    for (std::size_t at = 0; at < necks.size(); ++at)
        necks[at].insert(necks[at].begin(), trunks[at].back());
    share(necks[0], necks[1]);
    share(trunks[0], trunks[1]);
    const auto follow = [&](int their, int own) {
        if (own != noBone && to.skeleton()[own].isJoint())
            m_rules[own] = {their};
    };
    for (int side = 0; side < 2; ++side) {
        follow(theirs.clavicles[side], ours.clavicles[side]);
        follow(theirs.arms[side].end, ours.arms[side].end);
        follow(theirs.legs[side].end, ours.legs[side].end);
        follow(theirs.legs[side].ball, ours.legs[side].ball);
        followFingers(side);
    }
    std::vector<bool> isWanted(m_rules.size());
    for (int side = 0; side < 2; ++side)
        isWanted[ours.arms[side].middle] = isWanted[ours.legs[side].middle] = true;
    for (int bone = static_cast<int>(m_rules.size()) - 1; bone > 0; --bone) {
        if (isWanted[bone] || m_rules[bone].from != noBone) {
            isWanted[to.skeleton()[bone].parent] = true;
            m_bones.insert(m_bones.begin(), bone);
        }
    }
}

void PoseCopier::share(const std::vector<int> &theirs, const std::vector<int> &ours)
{
    const int last = static_cast<int>(theirs.size()) - 1;
    const int steps = std::max(static_cast<int>(ours.size()) - 1, 1);
    for (int at = 0; at < std::ssize(ours); ++at) {
        const int before = at * last / steps;
        m_rules[ours[at]] = {theirs[before], theirs[std::min(before + 1, last)],
                             static_cast<double>(at * last % steps) / steps};
    }
}

/// A finger that the source lacks goes with its neighbour. Stubs of one or two joints are not captured, and only
/// twitch.
void PoseCopier::followFingers(int side)
{
    const Fingers &theirs = m_from.body().fingers[side];
    const auto isWhole = [&](const JointRow<3> &finger) { return finger[m_isExact ? 0 : 2] != noBone; };
    if (std::ranges::none_of(theirs, isWhole))
        return;
    for (int finger = 0; finger < std::ssize(theirs); ++finger) {
        int leader = finger;
        while (leader > 1 && !isWhole(theirs[leader]))
            --leader;
        for (int at = 0; at < std::ssize(theirs[leader]); ++at) {
            if (const int own = m_to.body().fingers[side][finger][at]; own != noBone)
                m_rules[own] = {theirs[leader][at]};
        }
    }
}

void PoseCopier::aim(const ModelPose &source, const Limb &theirs, const Limb &ours, const Vector3 &outwards,
                     double spread, bool turnsEnd)
{
    const Vector3 straight = (m_to.positions()[ours.end] - m_to.positions()[ours.upper]).normalized();
    const auto way = [&](int from, int to) {
        return directionOr(source.positions[to] - source.positions[from], source.rotations[from] * straight);
    };
    const Vector3 whole = way(theirs.upper, theirs.end);
    const bool isStiff = m_to.isStiff(ours);
    // Where a twist joint lies above the elbow, it is that which carries the hinge.
    Quaternion upper = source.rotations[m_isExact ? theirs.upper : m_from.skeleton()[theirs.middle].parent];
    upper = shortestArc(upper * straight, isStiff ? whole : way(theirs.upper, theirs.middle)) * upper;
    Quaternion lower = m_isExact ? source.rotations[theirs.middle] : upper;
    lower = shortestArc(lower * straight, isStiff ? whole : way(theirs.middle, theirs.end)) * lower;
    const Quaternion out = fromRotationVector(spread * whole.cross(outwards));
    m_rotations[ours.upper] = out * upper;
    m_rotations[ours.middle] = out * lower;
    m_isSet[ours.upper] = m_isSet[ours.middle] = 1;
    for (int bone = ours.end;
         turnsEnd && spread != 0 && bone < std::ssize(m_rules) && isWithin(m_to.skeleton(), bone, ours.end); ++bone)
        m_rotations[bone] = out * m_rotations[bone];
}

[[gnu::flatten]] void PoseCopier::copy(const ModelPose &source, const Spacing &spacing, Pose &local)
{
    for (std::size_t bone = 0; bone < m_rules.size(); ++bone) {
        const auto &[from, to, share] = m_rules[bone];
        m_isSet[bone] = from != noBone ? 1 : 0;
        if (from != noBone)
            m_rotations[bone] =
                share == 0 ? source.rotations[from] : source.rotations[from].slerp(share, source.rotations[to]);
    }
    const HumanoidMap &theirs = m_from.body();
    const HumanoidMap &ours = m_to.body();
    const auto leftOf = [&](const std::array<Limb, 2> &limbs) {
        return directionOr(source.positions[limbs[0].upper] - source.positions[limbs[1].upper], Vector3::UnitX());
    };
    for (int side = 0; side < 2; ++side) {
        const double out = side == 0 ? 1 : -1;
        aim(source, theirs.arms[side], ours.arms[side], out * leftOf(theirs.arms), spacing.arms, true);
        aim(source, theirs.legs[side], ours.legs[side], out * leftOf(theirs.legs),
            std::asin(std::clamp((spacing.stance + m_narrowness) / m_to.legLength(), -0.9, 0.9)), false);
    }
    if (m_keptList < 1) {
        const Vector3 left = m_rotations[0] * Vector3::UnitX();
        const double lessened = (1 - m_keptList) * ease(std::abs(left.y()), 0.9, 0.3) * left.y();
        m_rotations[0] = shortestArc(left, (left - lessened * Vector3::UnitY()).normalized()) * m_rotations[0];
    }
    local.rotations[0] = m_rotations[0];
    for (const int bone : m_bones) {
        const Quaternion &above = m_rotations[m_to.skeleton()[bone].parent];
        local.rotations[bone] =
            m_isSet[bone] != 0 ? (above.conjugate() * m_rotations[bone]).normalized() : m_to.relaxed().rotations[bone];
        m_rotations[bone] = above * local.rotations[bone];
    }
    local.translations[0] = m_scale * between(theirs.legs, source.positions) + m_rise * Vector3::UnitY() +
                            m_rotations[0] * m_to.positions()[0];
}

} // namespace marey::animation::retarget
