#pragma once

#include "model/eval/looks/Drawables.h"

namespace marey::render {

/// A box round each thing that a picture is about: the bodies but any floor; failing that, whatever there is.
std::vector<Eigen::AlignedBox3d> subjectBoxes(const eval::Drawables &drawables);

} // namespace marey::render
