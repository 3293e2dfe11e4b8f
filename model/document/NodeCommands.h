#pragma once

#include "model/document/Workspace.h"
#include "model/edit/nodes/Reparent.h"
#include "model/scene/Biped.h"

/// Edits to the hierarchy as a user makes them: each is one undo step, and says in a message why it is refused or what
/// it could not keep.
namespace marey::document {

/// These three select what they make. The walker goes on the selected path, if there is one.
void addWalker(Workspace &workspace);
void addNode(Workspace &workspace, const QString &stepName, scene::Node node);
void duplicateSelection(Workspace &workspace);
/// Spares a node of which only channels are selected.
void deleteSelection(Workspace &workspace);
/// Keeps their world poses at the playhead.
void moveNodes(Workspace &workspace, const edit::NodeIds &ids, const edit::Place &place);
/// Hides them all if any is shown, and otherwise shows them. One whose visibility is keyed gets a key.
void toggleVisible(Workspace &workspace, const edit::NodeIds &ids);

/// The same for locking them against picking.
void togglePickable(Workspace &workspace, const edit::NodeIds &ids);

/// Adds it at the top level, and selects it.
void addMannequin(Workspace &workspace, const scene::Proportions &proportions);

} // namespace marey::document
