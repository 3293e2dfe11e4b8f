#pragma once

#include "model/scene/SampleLimits.h"
#include "model/scene/Scene.h"

/// What a file may hold. The table in docs/file-format.md states these, and the ranges of the node kinds' own counts.
namespace marey::io {

/// These hold for every scene, however it was made.
using scene::maxDepth;
using scene::maxFrames;
using scene::maxNodes;
using scene::maxPoses;
using scene::maxSamples;

inline constexpr qint64 maxFileBytes = 1'000'000'000;
/// In a scene file every list and object counts as a key, and in a table every cell: each takes as much memory.
inline constexpr qint64 maxKeys = 10'000'000;
/// Of JSON's lists and objects. A scene itself needs 7 levels.
inline constexpr int maxNesting = 100;
/// Of one file.
inline constexpr int maxWarnings = 1000;

/// A .glb counts its bytes in 32 bits, which many readers take as signed.
inline constexpr qint64 maxGlbBytes = 2'000'000'000;

/// "there are more than the limit of 10,000,000 keys".
QString tooMany(qint64 limit, const QString &things);

/// Adds it unless there are maxWarnings already; one more then says that the rest are left out.
void addWarning(scene::Warnings &warnings, scene::Diagnostic warning);

} // namespace marey::io
