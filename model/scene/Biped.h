#pragma once

#include "model/scene/Node.h"

#include <QSet>

namespace marey::scene {

/// From the biped's soles to its crown, in metres.
inline constexpr double bipedHeight = 1.75;

/// The joints and shapes of a figure to hang from a walker, parents first. It faces +Z with its arms by its sides.
/// Each node's id is its name, such as "LeftHand", or "walker/LeftHand" if that is in `taken`, to which it is added.
std::vector<Node> bipedFor(const NodeId &walker, QSet<NodeId> &taken);

/// Lengths of a body, each against the biped's.
struct Proportions {
    double legs = 1;
    double trunk = 1;
    double arms = 1;
    /// Across the shoulders and the hips.
    double width = 1;
    double girth = 1;
    double head = 1;
};

/// A character of this id that wears the mannequin, and then the biped's joints in these proportions, with their ids as
/// above.
std::vector<Node> mannequinFor(const NodeId &id, const Proportions &proportions, QSet<NodeId> &taken);

} // namespace marey::scene
