#pragma once

#include "model/eval/Figure.h"

/// Parts of the keys that performances are remembered by.
namespace marey::eval {

/// By point: which track each joint plays.
QStringList jointKeysOf(const scene::Scene &scene, const Figure &figure);

/// Names do not matter to a performance, and duplicates may differ in them.
motion::Rig namelessRig(const Figure &figure);

} // namespace marey::eval
