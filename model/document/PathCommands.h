#pragma once

#include "model/document/Workspace.h"
#include "model/edit/paths/Paths.h"
#include "model/eval/Context.h"

#include <functional>

/// Edits to paths as a user makes them: each is one undo step, and says in a message why it is refused.
namespace marey::document {

using PathEdit = std::function<Result<scene::Scene>(const scene::Scene &, const eval::Context &, const NodeId &path)>;

/// Edits the selected path, and returns whether it could. If the path takes longer after it, the animation is
/// lengthened to show it all.
bool editPath(Workspace &workspace, const QString &stepName, const PathEdit &change);

/// The selected nodes that Follow Path acts on: no paths, and for a character's joint the character.
edit::NodeIds wouldFollow(const Workspace &workspace);
/// The same for a path that is being added. With nothing selected it is the scene's only character, if that can walk
/// and has no path and no sequence.
edit::NodeIds wouldFollowNew(const Workspace &workspace);
/// With an empty `path` they stop following.
void follow(Workspace &workspace, const edit::NodeIds &followers, const NodeId &path);

/// The scene with a new path that `followers` follow, and that path.
Result<edit::NodeEdit> withFollowedPath(const scene::Scene &scene, const eval::Context &context, const QString &name,
                                        std::vector<PathPoint> points, bool isClosed, const edit::NodeIds &followers);

} // namespace marey::document
