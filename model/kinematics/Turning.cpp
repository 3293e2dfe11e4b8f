#include "model/kinematics/Turning.h"

#include <algorithm>
#include <cmath>

namespace marey::kinematics {

namespace {

/// An axis of rotation changes its sign in a mirror.
Vector3 carryAxis(const Matrix3 &map, const Vector3 &axis)
{
    return directionOr(map * axis, axis) * (map.determinant() < 0 ? -1 : 1);
}

} // namespace

bool turnsFreely(const Link &link)
{
    return link.freedomCount() == 3;
}

bool turnsAboutOneAxis(const Link &link)
{
    return link.freedomCount() == 1 && !link.slides();
}

Vector3 worldAxis(const Chain &chain, std::size_t part)
{
    const Link &link = chain.parts[part].link;
    Link turned = link;
    turned.setFreedoms(link.freedoms() + Vector3::UnitX());
    const auto rotation = [](Link of) {
        of.state.scale = Vector3::Ones();
        return Matrix3(localTransform(of.joint, of.state).linear());
    };
    const Eigen::AngleAxisd difference(Matrix3(rotation(turned) * rotation(link).transpose()));
    return carryAxis(chain.parentWorld(part).linear(), difference.axis());
}

void turnFreely(Chain &chain, std::size_t part, const Eigen::AngleAxisd &inWorld)
{
    Link &link = chain.parts[part].link;
    const Vector3 axis = carryAxis(chain.parentWorld(part).linear().inverse(), inWorld.axis());
    link.setRotation(Eigen::AngleAxisd(inWorld.angle(), link.joint.frame.conjugate() * axis) * link.state.rotation);
}

void turnAsItCan(Chain &chain, std::size_t part, const Eigen::AngleAxisd &inWorld)
{
    Link &link = chain.parts[part].link;
    if (turnsAboutOneAxis(link))
        turnAboutOwnAxis(link, SwingTwist::of(Quaternion(inWorld), worldAxis(chain, part)).twist);
    else if (link.freedomCount() > 0 && !link.slides())
        turnFreely(chain, part, inWorld);
}

void turnAboutOwnAxis(Link &link, double radians)
{
    const plugin::Interval range = link.range(0);
    double angle = link.freedoms()[0] + radians;
    const auto excess = [&](double tried) { return std::abs(tried - std::clamp(tried, range.min, range.max)); };
    for (const double other : {angle - 2 * std::numbers::pi, angle + 2 * std::numbers::pi}) {
        if (excess(other) < excess(angle))
            angle = other;
    }
    link.setFreedoms({angle, 0, 0});
}

double angleAbout(const Vector3 &axis, const Vector3 &from, const Vector3 &to)
{
    const double sine = axis.dot(from.cross(to));
    const double cosine = from.dot(to) - from.dot(axis) * to.dot(axis);
    return sine * sine + cosine * cosine > 1e-20 * from.squaredNorm() * to.squaredNorm() ? std::atan2(sine, cosine) : 0;
}

Eigen::AngleAxisd arcBetween(const Vector3 &from, const Vector3 &to, const Vector3 &fallbackAxis)
{
    const Vector3 start = directionOr(from, Vector3::UnitX());
    const Vector3 end = directionOr(to, start);
    const Vector3 across = directionOr(fallbackAxis - start * start.dot(fallbackAxis), start.unitOrthogonal());
    return {std::atan2(start.cross(end).norm(), start.dot(end)), directionOr(start.cross(end), across)};
}

} // namespace marey::kinematics
