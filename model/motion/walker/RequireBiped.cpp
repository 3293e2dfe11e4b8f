#include "model/motion/walker/Walker.h"

namespace marey::motion {

using scene::Diagnostic;

namespace {

/// Each part, and the one that it must hang from.
std::vector<std::pair<int, int>> linksOf(const Body &body)
{
    std::vector<std::pair<int, int>> links{{body.hips, noPoint},
                                           {body.spine, body.hips},
                                           {body.chest, body.spine},
                                           {body.neck, body.chest},
                                           {body.head, body.neck}};
    for (int side = 0; side < 2; ++side) {
        const Limb &arm = body.arms[side];
        const Limb &leg = body.legs[side];
        links.insert(links.end(), {{arm.upper, body.chest},
                                   {arm.middle, arm.upper},
                                   {arm.end, arm.middle},
                                   {leg.upper, body.hips},
                                   {leg.middle, leg.upper},
                                   {leg.end, leg.middle},
                                   {leg.ball, leg.end}});
    }
    return links;
}

} // namespace

scene::Result<> requireBiped(const Rig &rig)
{
    Body body = rig.body;
    std::map<int, QString> names;
    for (const NamedPart &part : partsOf(body)) {
        if (*part.point == noPoint)
            return Diagnostic{
                QString("a walker needs a joint whose body part is \"%1\", and it has none").arg(part.name)};
        names[*part.point] = part.name;
    }
    if (rig.skeleton[body.hips].parent != noPoint)
        return Diagnostic{"a walker's hips must hang from the walker itself"};

    const Pose rest = WorldPose(rig.skeleton, rig.rest).places;
    for (const auto &[point, wanted] : linksOf(body)) {
        int above = rig.skeleton[point].parent;
        while (above != noPoint && !names.contains(above))
            above = rig.skeleton[above].parent;
        if (above != wanted)
            return Diagnostic{QString("a walker's %1 must hang from its %2").arg(names[point], names[wanted])};
        const double length = above == noPoint ? 1 : (rest[point] - rest[above]).norm();
        if (!(length >= 1e-3 && length <= 1e3))
            return Diagnostic{
                QString("a walker's %1 must be between 1 mm and 1 km from its %2").arg(names[point], names[above])};
    }
    return {};
}

} // namespace marey::motion
