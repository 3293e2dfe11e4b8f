#pragma once

#include "model/io/Format.h"
#include "model/io/acclaim/Amc.h"
#include "model/kinematics/Rotation.h"

namespace marey::io::acclaim {

/// An AMC does not say its rate. This is that of most of the CMU database.
inline constexpr double assumedFps = 120;

/// The turn that the bone's `axis` line gives.
kinematics::Quaternion axisFrame(const Bone &bone, bool radians);

/// A character called `name`, in metres and degrees, that plays the motion if there is one. Messages are about the
/// skeleton.
scene::Result<scene::Scene> toScene(const Skeleton &skeleton, std::optional<Motion> motion, const QString &name,
                                    const ReadOptions &options);

} // namespace marey::io::acclaim
