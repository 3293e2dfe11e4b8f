#pragma once

#include "model/io/Format.h"

/// Autodesk's FBX, version 7. `container` knows its records and nothing of what they mean; `read` turns those into a
/// glTF document, and `write` makes them from one. See docs/fbx.md.
namespace marey::io::fbx {

/// Binary or ASCII, as a model whose takes are its clips.
Result<scene::Scene> read(const Source &source, const scene::Catalog &catalog, const ReadOptions &options,
                          Progress &progress);

/// Binary 7.4, with what a .glb of the scene would hold. Whatever is left out is named in a warning.
Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress);

/// The units of time in a second.
inline constexpr double ticksPerSecond = 46'186'158'000;
/// Frames a second by the setting TimeMode. Zero is for the mode that leaves it to CustomFrameRate.
inline constexpr std::array<double, 19> timeModes{30, 120, 100,  60,     50, 48, 30, 30,    29.97, 29.97,
                                                  25, 24,  1000, 23.976, 0,  96, 72, 59.94, 119.88};
/// Marey's own property of a take, since a file has only one rate.
inline constexpr const char *takeRate = "FrameRate";

} // namespace marey::io::fbx
