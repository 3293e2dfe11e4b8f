#pragma once

#include "model/io/Format.h"
#include "model/io/gltf/Document.h"

/// glTF 2.0 and VRM. See docs/models.md and docs/export.md.
namespace marey::io::gltf {

/// All of the file under one node, which plays its first clip.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);
/// The two steps of that, which throw a Failure on bad input.
assets::ModelPtr readModel(const Source &source, const QString &name, Progress &progress, Warnings &warnings);
scene::Scene sceneOf(const assets::ModelPtr &model, const ReadOptions &options, Warnings &warnings);

/// The scene with its clips, and its evaluated motion from the in mark to the out mark. What came from a model and has
/// not been changed is written as it came. Whatever glTF cannot hold is named in a warning.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);
/// What that writes. Throws a Failure.
Document documentOf(const scene::Scene &scene, const scene::Catalog &catalog, Progress &progress, Warnings &warnings);
/// The same as a .gltf.
Result<> writeText(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);
/// The same as `write`, but it fails unless the scene has a character that came as a VRM.
Result<> writeVrm(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

/// The motion of the first humanoid from the in mark to the out mark, as a VRM animation, which any avatar can play.
Result<> writeVrma(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

} // namespace marey::io::gltf
