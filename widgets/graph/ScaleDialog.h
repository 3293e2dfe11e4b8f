#pragma once

#include "widgets/graph/GraphModel.h"

namespace marey::graph {

/// Asks for factors in time and value, and scales the selected keys by them while they are typed.
void askForScale(GraphModel &model, QWidget *parent);

} // namespace marey::graph
