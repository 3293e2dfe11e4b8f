#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::io {

/// The cause to give when no plugin brings this curve type.
QString missingPlugin(const QString &type);

/// Fails, naming the plugin, if one of these channels has a curve that is not muted and whose type is missing.
/// The window shows straight lines in its place, but what is exported must be right.
scene::Result<> requireCurveTypes(const scene::Scene &scene, const scene::Catalog &catalog,
                                  const std::vector<scene::ChannelRef> &channels);

} // namespace marey::io
