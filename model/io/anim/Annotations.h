#pragma once

#include "model/io/Field.h"
#include "model/io/Format.h"
#include "model/io/anim/JsonText.h"

namespace marey::io::anim {

/// Markers, named poses and the sound. All of it throws a Failure on bad input.

/// Takes "markers", "poses" and "sound". Version 1 kept any member that it did not know, so one that has another form
/// is left, with a warning of why.
scene::Annotations takeAnnotations(Members &members, const QString &path, Warnings &warnings);

/// These add nothing for an empty list.
void addMarkers(ObjectText &object, const std::vector<scene::Marker> &markers);
void addPoses(ObjectText &object, const std::vector<scene::NamedPose> &poses);

/// It names the sound's file if `fileOf` is set, and otherwise holds it.
void addSound(ObjectText &object, const scene::Sound &sound, const AssetFiles &fileOf);

} // namespace marey::io::anim
