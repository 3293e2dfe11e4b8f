#pragma once

#include "model/sources/retarget/Figure.h"

namespace marey::animation::retarget {

/// What an animator adds to a motion that is retargeted, on each side.
struct Spacing {
    /// Metres that the foot is further out.
    double stance = 0;
    /// Radians that the arm is further out.
    double arms = 0;
};

/// Gives one figure the pose of another, with no regard for what it touches. Limbs point the same ways, spines and
/// necks of any length share the bend, and the pelvis goes where the other's does, scaled by the legs.
class PoseCopier
{
public:
    /// Both must outlive it. The metres of `rise` are added to the height of the pelvis. If `isExact`, limbs also roll
    /// as the other's do, and are not left for Twists to roll.
    PoseCopier(const Figure &from, const Figure &to, double rise, bool isExact);

    /// `local` must start as the figure's relaxed pose.
    void copy(const ModelPose &source, const Spacing &spacing, Pose &local);
    /// Those below the hips that are moved, or lie above one that is.
    const std::vector<int> &bones() const { return m_bones; }

private:
    /// A bone turns as the source does at this share of the way from one of its bones to another.
    struct Rule {
        int from = noBone;
        int to = noBone;
        double share = 0;
    };

    void share(const std::vector<int> &theirs, const std::vector<int> &ours);
    void followFingers(int side);
    void aim(const ModelPose &source, const Limb &theirs, const Limb &ours, const Vector3 &outwards, double spread,
             bool turnsEnd);

    const Figure &m_from;
    const Figure &m_to;
    double m_scale;
    double m_rise;
    bool m_isExact;
    /// Metres by which each hip is further in than the source's, which would make the legs cross.
    double m_narrowness;
    /// The share of the pelvis's sideways tilt that is copied. On very wide hips, all of it would hitch the legs up.
    double m_keptList;
    std::vector<Rule> m_rules;
    std::vector<int> m_bones;
    /// Scratch: by bone, its rotation in model space, and whether that is set.
    std::vector<Quaternion> m_rotations;
    std::vector<char> m_isSet;
};

} // namespace marey::animation::retarget
