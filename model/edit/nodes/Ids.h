#pragma once

#include "model/scene/Scene.h"

#include <functional>

namespace marey::edit {

/// `wanted` if it is not taken, or else the first of "wanted-2", "wanted-3" and so on that is not.
QString unusedText(const QString &wanted, const std::function<bool(const QString &)> &isTaken);
ClipId unusedClipId(const scene::Scene &scene, const QString &wanted);

} // namespace marey::edit
