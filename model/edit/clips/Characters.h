#pragma once

#include "model/eval/Context.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// The node's index, if it is a character with joints.
Result<int> findCharacter(const scene::Scene &scene, const NodeId &id);
/// The same, if it also plays a clip.
Result<int> findPlayer(const scene::Scene &scene, const NodeId &id);
/// The indices of all such characters. It fails if there is none.
Result<std::vector<int>> findPlayers(const scene::Scene &scene);

/// The node's index, if it is a character with joints that can be given clips: any but a walker that is on no path.
Result<int> findClipTaker(const scene::Scene &scene, const NodeId &id);
/// The character's index, if the clip is in its library.
Result<int> findKeeper(const scene::Scene &scene, const NodeId &id, const ClipId &clip);
/// The same, unless its motion is all in keys, which would add to the clip.
Result<int> findKeeperToPlay(const scene::Scene &scene, const NodeId &id, const ClipId &clip);

/// Fails unless the clip has all these frames, and there is at least one.
Result<> requireFrames(const scene::Clip &clip, FrameRange frames);

/// Whether it is a model or wears the mannequin, and so must keep its own skeleton.
bool hasBody(const scene::Node &character);
/// Whether any joint of the character has keys.
bool hasKeyedJoints(const scene::Scene &scene, int character);
/// Whether a node other than this one plays a clip.
bool othersPlay(const scene::Scene &scene, int character);
/// Whether a node other than this one has the clip in its library.
bool othersKeep(const scene::Scene &scene, int character, const ClipId &clip);

/// Gives the character a copy of each clip that it shares, so that they can be changed. The samples are not copied.
void unshareClips(scene::Scene &scene, int character);

/// Gives the character these strips, whose clips must exist, in the order of their starts. Clips that it no longer
/// plays stay in its library. Unless it only walks them, the scene grows to hold the strips if they end later than they
/// did.
Result<scene::Scene> withStrips(const scene::Scene &scene, int character, std::vector<scene::Strip> strips);

/// The same for strips, or keys, that give the motion which the old strips gave. Its contacts stay, and the old clips
/// go.
Result<scene::Scene> withBakedStrips(const scene::Scene &scene, const eval::Context &context, int character,
                                     std::vector<scene::Strip> strips);

/// Takes the clips that the character does not play out of its library, apart from those `spared`. They leave the scene
/// too, unless another node keeps them.
scene::Scene withoutUnplayedClips(const scene::Scene &scene, int character, const std::vector<ClipId> &spared = {});

} // namespace marey::edit
