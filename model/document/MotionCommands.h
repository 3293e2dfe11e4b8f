#pragma once

#include "model/document/Workspace.h"

/// Edits to a character's capture as a user makes them: each is one undo step, and says in a message what it did or why
/// it is refused.
namespace marey::document {

/// The character that the latest of the selected nodes is or belongs to; failing that the only one on show; failing
/// that none.
NodeId currentCharacter(const Workspace &workspace);
/// False for a node that is no character.
bool hasLoneTPose(const Workspace &workspace, const NodeId &character);

void setCaptureUnit(Workspace &workspace, const NodeId &character, double metres);
void putOnFloor(Workspace &workspace, const NodeId &character);
/// Does nothing but say so if there is none.
void trimTPose(Workspace &workspace, const NodeId &character);
void trimToMarks(Workspace &workspace, const NodeId &character);
void resampleMotion(Workspace &workspace, const NodeId &character, double fps);
void mirrorMotion(Workspace &workspace, const NodeId &character);

/// Along the selected path, or else the scene's only one.
void walkPath(Workspace &workspace, const NodeId &character);
void makeLoop(Workspace &workspace, const NodeId &character);
void putInPlace(Workspace &workspace, const NodeId &character);
void putRootOnGround(Workspace &workspace, const NodeId &character);

} // namespace marey::document
