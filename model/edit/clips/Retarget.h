#pragma once

#include "model/edit/clips/Transfer.h"
#include "model/eval/characters/Retargets.h"

namespace marey::edit {

/// Makes the character perform what `source`, another character of the scene, does. Its strips go, and their clips stay
/// in its library. With an empty `source` it stops. Fails, naming what is missing, unless both are humanoids.
Result<scene::Scene> setMotionSource(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                     const NodeId &source);
/// The same for the first character of `take`, which is added beside it and hidden, without a lone T-pose. A hidden
/// source that it had before goes. If nothing else plays, the animation takes the take's rate and length.
Result<scene::Scene> retargetMotion(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                    const scene::Scene &take);
/// Makes a clip of the retargeted motion, without the character's keys, and plays that. A hidden source goes.
Result<scene::Scene> keepRetargeted(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

/// For an export, in which a hidden source would be a second skeleton: each goes that `keepRetargeted` can do without.
scene::Scene withoutHiddenSources(const scene::Scene &scene, const eval::Context &context);

/// Gives the joint this body part, which any other joint of its character loses. The part may be "none".
scene::Scene assignPart(const scene::Scene &scene, const NodeId &joint, const QString &part);
/// The same by joints' names, with or without a namespace. An empty name takes the part from whichever has it.
Result<scene::Scene> assignParts(const scene::Scene &scene, const NodeId &id,
                                 const std::map<QString, QString> &jointsByPart);

/// Gives a key to each of the character's joints that lacks one, so that clips can drive it.
scene::Scene withJointKeys(scene::Scene scene, int character);
/// A retargeted motion as a clip of this name.
scene::Clip clipOf(const animation::Skeleton &rig, const animation::Motion &motion, const QString &name);
/// With its contacts kept, and its name and its cycle.
Result<scene::Clip> retargetedClip(const Actor &from, const scene::Clip &clip, const Actor &to);

} // namespace marey::edit
