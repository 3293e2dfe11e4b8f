#pragma once

#include "model/base/Result.h"
#include "model/scene/Scene.h"

namespace marey::edit {

/// Edits to markers, named poses and the sound. One that names what does not exist changes nothing.

/// It is numbered, unless there is one at that time already.
scene::Scene addMarker(const scene::Scene &scene, double time);

/// Replaces the marker of this index, or with none removes it.
scene::Scene setMarker(const scene::Scene &scene, int index, const std::optional<scene::Marker> &marker);

/// As the last, under a numbered name if its own is taken.
scene::Scene addPose(const scene::Scene &scene, scene::NamedPose pose);

/// Fails if the name is blank, or another pose's.
Result<scene::Scene> renamePose(const scene::Scene &scene, int index, const QString &name);

scene::Scene deletePose(const scene::Scene &scene, int index);

scene::Scene setSound(const scene::Scene &scene, std::optional<scene::Sound> sound);

} // namespace marey::edit
