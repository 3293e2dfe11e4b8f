#pragma once

#include "model/base/SampleLimits.h"
#include "model/scene/Scene.h"

/// What a file may hold. The table in docs/file-format.md states these, and the ranges of the node kinds' own counts.
namespace marey::io {

using scene::maxDepth;
using scene::maxNodes;

inline constexpr qint64 maxFileBytes = 4'000'000'000;
/// Qt's JSON parser counts in 32 bits.
inline constexpr qint64 maxSceneBytes = 2'000'000'000;
/// In a scene file every list and object counts as a key, and in a table every cell: each takes as much memory.
inline constexpr qint64 maxKeys = 10'000'000;
/// Of JSON's lists and objects. A scene itself needs 7 levels.
inline constexpr int maxNesting = 100;
/// Of one file.
inline constexpr int maxWarnings = 1000;

/// A .glb counts its bytes in 32 bits, which many readers take as signed.
inline constexpr qint64 maxGlbBytes = 2'000'000'000;

/// Of one model: its vertices, its triangles, and all the numbers that its meshes, skins and clips are decoded from.
inline constexpr qint64 maxVertices = 20'000'000;
inline constexpr qint64 maxTriangles = 40'000'000;
inline constexpr qint64 maxModelNumbers = 1'000'000'000;
/// An FBX file's records and the values in them, where an array counts as one.
inline constexpr qint64 maxRecordValues = 50'000'000;
/// Of one mesh, and of one vertex.
inline constexpr int maxMorphs = 2000;
inline constexpr int maxInfluences = 256;
/// Pixels along a side of an image, and in all of a model's images.
inline constexpr int maxImageSide = 16'384;
inline constexpr qint64 maxPixels = 2'000'000'000;

/// Adds it unless there are maxWarnings already; one more then says that the rest are left out.
void addWarning(Warnings &warnings, Diagnostic warning);

} // namespace marey::io
