#pragma once

#include <QtGlobal>

namespace marey::scene {

/// Frames times channels, in a file or a clip. In a scene file every other value counts too.
inline constexpr qint64 maxSamples = 50'000'000;
/// Joints times frames, in a motion that is checked or written as BVH or AMC.
inline constexpr qint64 maxPoses = 20'000'000;

} // namespace marey::scene
