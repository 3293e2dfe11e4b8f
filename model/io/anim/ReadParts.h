#pragma once

#include "model/io/Field.h"
#include "model/io/anim/Assets.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

/// The parts of a scene, from JSON. All throw a Failure on bad input.
namespace marey::io::anim {

std::map<QString, scene::CurvePtr> readCurves(const Field &field, const scene::Node &node,
                                              const scene::Catalog &catalog, Warnings &warnings);

/// In rising time.
PathPoints readPoints(const Field &field);

scene::Clip readClip(const Field &field, const Assets &assets, Warnings &warnings);

/// Of one of the scene's clips.
ClipId readClipId(const Field &field, const scene::Scene &scene);
/// In rising start time.
std::vector<scene::Strip> readStrips(const Field &field, const scene::Scene &scene, Warnings &warnings);

} // namespace marey::io::anim
