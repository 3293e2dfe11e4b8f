#pragma once

#include "model/document/Workspace.h"
#include "widgets/render/Orbit.h"

/// What a node that the user adds is like, and where it goes. Each addition is one undo step, and selects the node.
namespace marey::gui {

enum class NodeFamily { Plain, Systems, Influences };

NodeFamily familyOf(const scene::Catalog &catalog, const QString &type);

/// A file's defaults give a shape 2 m across and a joint with no bone, which are no start for a figure.
scene::Node startingNode(const scene::NodeKind &kind, const scene::PropertySpec *choice = nullptr,
                         const QString &chosen = {});

/// Under the selected node, or where it will be seen. A camera takes the `view`.
void addPlaced(document::Workspace &workspace, const QString &step, scene::Node node, const render::Orbit &view);
/// An IK target for the selected node to reach.
void addTarget(document::Workspace &workspace, const QString &step, scene::Node target);
/// A ball joint at the tip of the selected bone.
void addBone(document::Workspace &workspace, const QString &step);

} // namespace marey::gui
