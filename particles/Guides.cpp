#include "particles/Guides.h"

namespace marey::particles {

void guideLine(plugin::Picture &picture, const Vec3d &from, const Vec3d &to)
{
    picture.guides.push_back(toPoint(from));
    picture.guides.push_back(toPoint(to));
}

void guideArrow(plugin::Picture &picture, const Vec3d &from, const Vec3d &to)
{
    guideLine(picture, from, to);
    const double head = std::min(length(to - from) * 0.3, 0.08);
    const Vec3d along = normalized(to - from);
    const Vec3d side = perpendicular(along);
    for (const Vec3d &barb : {side, -side, cross(along, side), cross(side, along)})
        guideLine(picture, to, to + (barb * 0.4 - along) * head);
}

void guideEllipse(plugin::Picture &picture, const Vec3d &centre, const Vec3d &first, const Vec3d &second)
{
    constexpr float pieces = 48;
    const auto at = [&](float turns) { return centre + first * cosTurns(turns) + second * sinTurns(turns); };
    for (int piece = 0; piece < pieces; ++piece)
        guideLine(picture, at(piece / pieces), at((piece + 1) / pieces));
}

} // namespace marey::particles
