#include "model/sources/walker/Walker.h"

namespace marey::animation {

namespace {

/// Each part, and the one that it must hang from.
std::vector<std::pair<int, int>> linksOf(const HumanoidMap &body)
{
    std::vector<std::pair<int, int>> links{{body.hips, noBone},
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

Result<> requireBiped(const Skeleton &skeleton)
{
    HumanoidMap body = skeleton.humanoid;
    std::map<int, QString> names;
    for (const NamedPart &part : partsOf(body)) {
        if (part.isDetail)
            continue;
        if (*part.bone == noBone)
            return Diagnostic{
                QString("a walker needs a joint whose body part is \"%1\", and it has none").arg(part.name)};
        names[*part.bone] = part.name;
    }
    if (skeleton[body.hips].parent != noBone)
        return Diagnostic{"a walker's hips must hang from the walker itself"};

    const Positions rest = ModelPose(skeleton, skeleton.rest).positions;
    for (const auto &[bone, wanted] : linksOf(body)) {
        int above = skeleton[bone].parent;
        while (above != noBone && !names.contains(above))
            above = skeleton[above].parent;
        if (above != wanted)
            return Diagnostic{QString("a walker's %1 must hang from its %2").arg(names[bone], names[wanted])};
        const double length = above == noBone ? 1 : (rest[bone] - rest[above]).norm();
        if (!(length >= 1e-3 && length <= 1e3))
            return Diagnostic{
                QString("a walker's %1 must be between 1 mm and 1 km from its %2").arg(names[bone], names[above])};
    }
    return {};
}

} // namespace marey::animation
