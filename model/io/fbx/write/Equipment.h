#pragma once

#include "model/io/fbx/write/Sheet.h"
#include "model/scene/Node.h"
#include "model/scene/NodeKind.h"

namespace marey::io::fbx {

/// The type of the model that holds a camera or a light node: "Camera" or "Light". Null for any other node.
const char *equipmentType(const scene::Node &node);
/// That model's turn against the node: in FBX a camera looks along +X, and a light shines along -Y.
kinematics::Quaternion equipmentTurn(const scene::Node &node);
/// Fills in that model's attribute.
void describeEquipment(Element &attribute, const scene::Node &node, const scene::NodeKind &kind);

} // namespace marey::io::fbx
