#pragma once

#include "model/eval/Context.h"
#include "model/scene/Scene.h"

/// Edits to a character's library of clips. Each fails, saying why, if `id` is no character or it has no such clip.
namespace marey::edit {

/// Whether the node plays several strips or a part of a clip, which playClip would discard.
bool isArranged(const scene::Node &character);

/// Plays the whole clip in place of all the strips, with the start and the speed of the first. If the animation was as
/// long as those, and nothing else plays, it takes the clip's length and loses its marks.
Result<scene::Scene> playClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip);
/// Makes the timeline the clip's: it plays whole from time 0, at its own speed and rate, with no marks. On a path, the
/// animation keeps its timing.
Result<scene::Scene> showClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip);
/// The same for every character that has a clip of this name. With none, the failure lists the names.
Result<scene::Scene> showNamedClip(const scene::Scene &scene, const QString &name);

/// For all who share it. It fails if the name is blank, or that of another of the character's clips.
Result<scene::Scene> renameClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip, const QString &name);
/// The copy has a numbered name, and is the last of the library. The samples are not copied.
Result<scene::Scene> duplicateClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip);
/// Keeps only these frames. Each stays at its time, so that keys and other strips still fit; but where there are
/// neither, the rest moves up to the start. Other characters that share the clip keep all of it.
Result<scene::Scene> trimClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip, FrameRange frames);
/// With the strips that play it.
Result<scene::Scene> deleteClip(const scene::Scene &scene, const NodeId &id, const ClipId &clip);

/// `wanted`, numbered if one of the character's clips has that name.
QString unusedClipName(const scene::Scene &scene, int character, const QString &wanted);
/// As its last, under a numbered name if its own is taken.
ClipId addToLibrary(scene::Scene &scene, int character, scene::Clip clip);
/// Adds all the clips of the characters in `source`, without a lone T-pose, and plays none. See transferredClip for how
/// far the skeletons may differ.
Result<scene::Scene> importClips(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                 const scene::Scene &source);

} // namespace marey::edit
