#pragma once

#include "particles/math/Vec.h"

#include <marey/plugin/ParticleSystem.h>

namespace marey::particles {

template <typename T>
plugin::Picture::Point toPoint(const Vec<T> &point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

void guideLine(plugin::Picture &picture, const Vec3d &from, const Vec3d &to);
void guideArrow(plugin::Picture &picture, const Vec3d &from, const Vec3d &to);
/// Through centre + first and centre + second.
void guideEllipse(plugin::Picture &picture, const Vec3d &centre, const Vec3d &first, const Vec3d &second);

} // namespace marey::particles
