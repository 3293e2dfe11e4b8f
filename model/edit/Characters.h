#pragma once

#include "model/scene/Scene.h"

namespace marey::edit {

/// The node's index, if it is a character with joints.
scene::Result<int> findCharacter(const scene::Scene &scene, const scene::NodeId &id);
/// The same, if it also plays a clip.
scene::Result<int> findPlayer(const scene::Scene &scene, const scene::NodeId &id);

/// Whether a node other than this one plays the clip; with no clip named, any clip.
bool othersPlay(const scene::Scene &scene, int character, const scene::ClipId &clip = {});

/// Gives the character a copy of each clip that it shares, so that they can be changed. The samples are not copied.
void unshareClips(scene::Scene &scene, int character);

} // namespace marey::edit
