#pragma once

#include "model/edit/poses/Posed.h"

namespace marey::edit {

/// Whole poses. Each function gives the values that would make one, for the caller to set, hold or key.

/// The nodes' freedoms as they show, after IK. Targets are left out, since they follow from their limbs.
scene::PoseValues poseOf(const eval::Frame &frame, const std::vector<int> &nodes);

enum class Flip { No, LeftForRight };

/// The pose on the nodes of this body that it names. One that names a single node that the body lacks goes to
/// `fallback`, if that is set. Targets that hold a changed limb are moved to where it ends. If `chosen` has only some
/// of the pose's nodes, only those get it.
ChannelValues pastedPose(const eval::Frame &frame, const ChannelValues &held, const scene::PoseValues &pose, int body,
                         Flip flip, int fallback = scene::Scene::noNode, const std::vector<int> &chosen = {});

/// Joints go to the pose that a model was bound in, or to zero; other nodes lose what their keys do.
ChannelValues restPose(const eval::Frame &frame, const ChannelValues &held, const std::vector<int> &nodes);

/// Each node that has keys on both sides of `time`, this share of the way from the pose at the one before to that at
/// the one after. It may go a little beyond 0 and 1. Curves of the type `step`, such as weights, are left alone.
ChannelValues breakdownPose(const eval::Frame &frame, const std::vector<int> &nodes, double share);

} // namespace marey::edit
