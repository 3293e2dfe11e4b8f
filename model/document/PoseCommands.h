#pragma once

#include "model/document/EditGesture.h"
#include "model/document/Workspace.h"
#include "model/edit/poses/Poses.h"

namespace marey::document {

/// Posing as a user does it: each command is one undo step, and says in a message why it did nothing.

/// What the commands act on, in the scene's order: the selected nodes, of which a character or a rig's group stands for
/// its joints. With nothing selected, the only character's.
std::vector<int> posedNodes(const Workspace &workspace);

/// Empty, with a message, if there is nothing to take a pose from.
scene::PoseValues selectedPose(Workspace &workspace);

/// These set, hold or key their values as a drag would. A pose goes to the current body.
void applyPose(Workspace &workspace, const QString &step, const scene::PoseValues &pose, edit::Flip flip);
void resetToRest(Workspace &workspace);

/// Keys the current body's joints, those of its IK targets that hold it now, and whatever else of it is animated.
void keyBody(Workspace &workspace);

/// These act on the limb of each selected node, or on each selected node with the last as its target. Values that are
/// held are keyed first, since they are part of the pose that the user sees.
void pinLimbs(Workspace &workspace);
void releaseLimbs(Workspace &workspace);
void pickUp(Workspace &workspace);
void putDown(Workspace &workspace);
void aimAtLast(Workspace &workspace);
void realignConstraints(Workspace &workspace);

/// A drag that keys a pose between the neighbouring keys of the selection. Destroying it cancels it.
class Breakdown
{
public:
    explicit Breakdown(Workspace &workspace);

    /// From the key before, at 0, to the one after, at 1.
    void preview(double share);
    void commit() { m_gesture.commit(); }

private:
    Workspace &m_workspace;
    EditGesture m_gesture;
    edit::Posed m_start;
    std::vector<int> m_nodes;
};

} // namespace marey::document
