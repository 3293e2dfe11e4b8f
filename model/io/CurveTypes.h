#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::io {

/// The cause to give when no plugin brings this curve type.
QString missingPlugin(const QString &type);

/// Fails, naming the plugin, if one of these channels has a curve that is not muted and whose type is missing.
/// So does a wrong expression. The window shows a stand-in for either, but what is exported must be right.
Result<> requireCurveTypes(const scene::Scene &scene, const scene::Catalog &catalog,
                           const std::vector<ChannelRef> &channels);

/// The same for the animated channels that can move anything: not a colour, say.
Result<> requireMovement(const scene::Scene &scene, const scene::Catalog &catalog);

/// Fails, naming the node and the property, if a formula shape has a wrong expression.
Result<> requireFormulas(const scene::Scene &scene, const scene::Catalog &catalog);

/// Every curve and every formula of the scene: all that a picture of it needs.
Result<> requireLooks(const scene::Scene &scene, const scene::Catalog &catalog);

} // namespace marey::io
