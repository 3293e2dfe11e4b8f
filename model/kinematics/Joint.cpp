#include "model/kinematics/Joint.h"

#include <algorithm>
#include <cmath>

namespace marey::kinematics {

JointType jointTypeFromName(QStringView name)
{
    constexpr std::array names{u"ball", u"hinge", u"gliding", u"prismatic", u"gimbal"};
    const auto *found = std::ranges::find_if(names, [&](QStringView known) { return known == name; });
    return found == names.end() ? JointType::Ball : static_cast<JointType>(found - names.begin());
}

std::array<Vector3, 2> glideDirections(const Vector3 &axis, const Vector3 &link)
{
    const Vector3 normal = directionOr(axis, Vector3::UnitZ());
    const Vector3 along = directionOr(link - normal * normal.dot(link), normal.unitOrthogonal());
    return {along, normal.cross(along)};
}

[[gnu::flatten]] std::pair<Vector3, Quaternion> rigidPart(const Joint &joint, const JointState &state)
{
    // Conjugating a quaternion by A only turns its vector part.
    Quaternion turn = state.rotation;
    turn.vec() = joint.frame * state.rotation.vec();
    Vector3 place = state.translation;

    if (joint.type == JointType::Hinge) {
        turn *= Quaternion(Eigen::AngleAxisd(toRadians(state.motion[0]), directionOr(state.axis, Vector3::UnitZ())));
    } else if (joint.type == JointType::Prismatic) {
        place += turn * (state.motion[0] * directionOr(state.axis, Vector3::UnitZ()));
    } else if (joint.type == JointType::Gliding) {
        const auto [along, across] = glideDirections(state.axis, state.link);
        place += turn * (state.motion[0] * along + state.motion[1] * across);
    }

    return {place, turn};
}

[[gnu::flatten]] Transform localTransform(const Joint &joint, const JointState &state)
{
    const auto [place, turn] = rigidPart(joint, state);
    Transform local;
    local.linear() = turn.toRotationMatrix() * state.scale.asDiagonal();
    local.translation() = place;
    return local;
}

double boneRadius(QStringView name, double length, double skeletonHeight)
{
    const double height = skeletonHeight > 0 ? skeletonHeight : 1;
    const auto isNamed = [&](std::initializer_list<QStringView> words) {
        return std::ranges::any_of(words, [&](QStringView word) { return name.contains(word, Qt::CaseInsensitive); });
    };
    double radius = std::min(0.007 * height + 0.075 * length, 0.026 * height);
    if (name.endsWith(u"head", Qt::CaseInsensitive))
        radius = 0.042 * height;
    else if (isNamed({u"spine", u"back", u"thorax", u"chest", u"abdomen", u"torso"}))
        radius = 0.036 * height;
    else if (isNamed({u"hip", u"pelvis", u"neck", u"clavicle", u"collar"}))
        radius = std::max(radius, 0.021 * height);
    // Two digits are enough, and read better in the inspector and in files.
    const double digits = std::pow(10, 1 - std::floor(std::log10(radius)));
    return std::round(radius * digits) / digits;
}

} // namespace marey::kinematics
