#pragma once

#include "model/scene/Node.h"

#include <QSet>

namespace marey::scene {

/// From the biped's soles to its crown, in metres.
inline constexpr double bipedHeight = 1.75;

/// The joints and shapes of a mannequin to hang from a walker, parents first. It faces +Z with its arms by its sides.
/// Each node's id is its name, such as "LeftHand", or "walker/LeftHand" if that is in `taken`, to which it is added.
std::vector<Node> bipedFor(const NodeId &walker, QSet<NodeId> &taken);

} // namespace marey::scene
