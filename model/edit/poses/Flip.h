#pragma once

#include "model/edit/poses/Posed.h"

namespace marey::edit {

/// A node's numbers at rest, by slot: for a joint, those that a model was bound with, or else no turn and no slide.
std::vector<double> restValues(const eval::CompiledNode &node);

/// The values of some of a body's nodes, given to their twins with left and right swapped. A node that is no joint is
/// mirrored across its parent's X, and a joint with no twin is left out.
ChannelValues flipped(const eval::Frame &frame, int body, const ChannelValues &values);

} // namespace marey::edit
