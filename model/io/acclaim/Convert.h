#pragma once

#include "model/io/Format.h"
#include "model/io/acclaim/Amc.h"
#include "model/kinematics/Rotation.h"

namespace marey::io::acclaim {

/// Few AMC files say their rate. This is that of most of the CMU database.
inline constexpr double assumedFps = 120;

/// The turn that the bone's `axis` line gives.
kinematics::Quaternion axisFrame(const Bone &bone, bool radians);

/// The order in which the bone's rotation channels turn it: that of its `dof` line, or of the root's `order` line.
/// The axes that it has no channel for come last, unless the root's `axis` line agrees and so can place them.
kinematics::RotationOrder channelOrder(const Bone &bone, bool isRoot);

/// Degrees about X, Y and Z that give the turn of axisFrame in this order. They are the file's own if it is the file's.
kinematics::Vector3 axisAngles(const Bone &bone, bool radians, kinematics::RotationOrder order);

/// A character called `name`, in metres and degrees, that plays the motion if there is one. Messages are about the
/// skeleton.
Result<scene::Scene> toScene(const Skeleton &skeleton, std::optional<Motion> motion, const QString &name,
                             const ReadOptions &options);

} // namespace marey::io::acclaim
