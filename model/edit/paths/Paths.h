#pragma once

#include "model/edit/nodes/Nodes.h"
#include "model/eval/Context.h"

/// Edits to paths, and to what follows them. Places and velocities are in the path node's axes. Each fails, saying why,
/// if `id` is not a path, it has no such point, or the result would have times or places that a path cannot.
namespace marey::edit {

/// Adds a path at the top level, and lengthens the animation if it ends before the path does. A closed one takes as
/// long to close as its mean speed needs.
Result<NodeEdit> addPath(const scene::Scene &scene, const eval::Context &context, const QString &name,
                         std::vector<PathPoint> points, bool isClosed = false);

/// Adds a last point, at a walking pace from the one before. A rest at the end moves on to it.
Result<scene::Scene> appendPoint(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                 const scene::Vec3 &position);
/// Adds a point on the curve at a time between two others. The motion stays as it is, so its neighbours' velocities
/// may cease to be automatic.
Result<scene::Scene> insertPoint(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                 double time);
/// The others keep their times. A rest at an end stays at the end. Fails if fewer than two points would be left.
Result<scene::Scene> deletePoint(const scene::Scene &scene, const eval::Context &context, const NodeId &id, int point);

/// The two ends of a pause move together.
Result<scene::Scene> movePoint(const scene::Scene &scene, const eval::Context &context, const NodeId &id, int point,
                               const scene::Vec3 &position);
/// Unset, it is automatic.
Result<scene::Scene> setPointVelocity(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                      int point, const std::optional<scene::Vec3> &velocity);
/// Points that it would reach or pass are pushed along, and keep their gaps to it.
Result<scene::Scene> setPointTime(const scene::Scene &scene, const eval::Context &context, const NodeId &id, int point,
                                  double time);
/// Comes to rest at the point, with more time to slow down and speed up, and waits there unless the path ends there.
Result<scene::Scene> stopAtPoint(const scene::Scene &scene, const eval::Context &context, const NodeId &id, int point,
                                 double wait = 1);

/// Closing takes away the rests at its ends and a last point that repeats the first, and goes back at the mean speed.
Result<scene::Scene> setPathClosed(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                   bool isClosed);
/// See animation::atConstantSpeed. With no speed it keeps its duration.
Result<scene::Scene> setConstantSpeed(const scene::Scene &scene, const eval::Context &context, const NodeId &id,
                                      std::optional<double> speed = {});

/// Lengthens the animation, if it ends before the path's followers, or with none the path, come to its end.
scene::Scene showWholePath(const scene::Scene &scene, const eval::Context &context, const NodeId &id);

/// Puts the nodes on the path: their own translation and rotation become zero at `time`, and a character that can walk
/// it does. The animation is lengthened to show it all. Fails if one of them places the path.
Result<scene::Scene> followPath(const scene::Scene &scene, const eval::Context &context, const NodeIds &followers,
                                const NodeId &id, double time = 0);
/// Each node keeps the world pose that it has at `time`.
scene::Scene stopFollowing(const scene::Scene &scene, const eval::Context &context, const NodeIds &followers,
                           double time);

} // namespace marey::edit
