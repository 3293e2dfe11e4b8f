#pragma once

#include "model/scene/NodeKind.h"

/// The node kinds that need no plugin.
namespace marey::scene::kinds {

NodeKind::Info aimConstraint();
NodeKind::Info camera();
NodeKind::Info character();
NodeKind::Info ikTarget();
NodeKind::Info joint();
NodeKind::Info light();
NodeKind::Info sky();
NodeKind::Info mesh();
NodeKind::Info parentConstraint();
NodeKind::Info path();

std::vector<NodeKind::Info> builtIn();

/// Both kinds of mesh have it.
PropertySpec groundProperty();

} // namespace marey::scene::kinds
