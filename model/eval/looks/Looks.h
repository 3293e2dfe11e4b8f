#pragma once

#include "model/eval/DrawableCollector.h"

/// The look of each built-in node kind.
namespace marey::eval::looks {

std::unique_ptr<Look> bones(const scene::NodeKind &kind);
std::unique_ptr<Look> camera(const scene::NodeKind &kind);
std::unique_ptr<Look> light(const scene::NodeKind &kind);
std::unique_ptr<Look> mesh(const scene::NodeKind &kind);

} // namespace marey::eval::looks
