#pragma once

#include "model/scene/Scene.h"

namespace marey::edit {

/// The node's index, if it is a character with joints.
Result<int> findCharacter(const scene::Scene &scene, const NodeId &id);
/// The same, if it also plays a clip.
Result<int> findPlayer(const scene::Scene &scene, const NodeId &id);
/// The indices of all such characters. It fails if there is none.
Result<std::vector<int>> findPlayers(const scene::Scene &scene);

/// Whether a node other than this one plays the clip; with no clip named, any clip.
bool othersPlay(const scene::Scene &scene, int character, const ClipId &clip = {});

/// Gives the character a copy of each clip that it shares, so that they can be changed. The samples are not copied.
void unshareClips(scene::Scene &scene, int character);

/// For a character whose first strip's clip has had its times multiplied by `factor`, and `shift` added: keeps its
/// saved cycle on the same samples.
void retimeCycle(scene::Node &character, double shift, double factor = 1);

/// Gives the character these strips, whose clips must exist, in the order of their starts. Clips that it leaves
/// unplayed go, and unless it follows a path the scene grows to hold them if they end later than they did.
Result<scene::Scene> withStrips(const scene::Scene &scene, int character, std::vector<scene::Strip> strips);

} // namespace marey::edit
