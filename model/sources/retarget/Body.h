#pragma once

#include "model/assets/Mesh.h"
#include "model/contacts/BodyTracks.h"
#include "model/contacts/Planter.h"
#include "model/sources/retarget/Figure.h"
#include "model/sources/retarget/Shapes.h"

namespace marey::animation::retarget {

/// A mesh on a rig. Both lists are by the places of a PosedMesh's palette.
struct Skin {
    assets::MeshPtr mesh;
    /// noBone for a node that no bone carries.
    std::vector<int> bones;
    /// From the mesh's axes to the bone's.
    std::vector<kinematics::Transform> toBones;
};

/// By bone of the rig: whether it moves some vertex more than any other does.
std::vector<bool> skinnedBones(const Skeleton &rig, std::span<const Skin> skins);

/// A character as retargeting sees it: its figure, and shapes that are fitted to its skin.
struct Body {
    /// The arguments are as for a Figure. With no skins, its soles are its foot joints, and it has no hulls.
    Body(Skeleton own, std::span<const Pose> played, std::span<const Skin> skins);

    /// Against an adult, by the legs.
    double size() const { return figure.legLength() / adultLeg; }
    /// Null if the bone has no skin, or is no part of the trunk, the head or the legs.
    const Hull *hullOf(int bone) const;

    Skeleton rig;
    /// The same with every scale above the hips made uniform, at the body's height. Bones cannot turn rigidly below
    /// any other, so the motion is made for this one; what stands still in it stands still in the rig.
    Skeleton even;
    /// From the model space of that to the rig's.
    kinematics::Transform stretch = kinematics::Transform::Identity();
    Figure figure;
    /// Of the figure.
    Planter legs;
    Planter arms;
    std::array<Sole, 2> feet;
    std::array<Sole, 2> hands;
    std::vector<Hull> hulls;
    /// Metres.
    double forearmRadius = 0;
    /// The mean of the trunk's width and depth where it is stoutest, in lengths of the leg.
    double girth = 0;
};

/// The rotations that place a limb's Sole.
inline Sole::Turns turnsOf(const Limb &limb, const ModelPose &model)
{
    return {model.rotations[limb.middle], model.rotations[limb.end],
            model.rotations[limb.ball == noBone ? limb.end : limb.ball]};
}

} // namespace marey::animation::retarget
