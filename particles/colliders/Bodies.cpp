#include "particles/colliders/Bodies.h"

#include <algorithm>

namespace marey::particles {

namespace {

Affine<float> rounded(const Affine<double> &matrix)
{
    return {toFloat(matrix.x), toFloat(matrix.y), toFloat(matrix.z), toFloat(matrix.origin)};
}

/// As Collider::carrying. A body that starts out flat has only its origin's velocity.
Affine<double> carryingOf(const Travel &travel)
{
    if (travel.duration <= 0)
        return {};
    const auto &[before, after, duration] = travel;
    const double rate = 1 / duration;
    const Affine<double> change{(after.x - before.x) * rate, (after.y - before.y) * rate, (after.z - before.z) * rate,
                                (after.origin - before.origin) * rate};
    const std::optional<Affine<double>> toLocal = inverse(before);
    if (!toLocal)
        return {.origin = change.origin};
    return {change.direction(toLocal->x), change.direction(toLocal->y), change.direction(toLocal->z),
            change.point(toLocal->direction(after.origin - before.origin))};
}

void setMotion(Collider &collider, const Travel &travel)
{
    collider.carrying = rounded(carryingOf(travel));
    const auto &[x, y, z, origin] = collider.carrying;
    collider.moves = dot(x, x) + dot(y, y) + dot(z, z) + dot(origin, origin) + dot(collider.spin, collider.spin) > 0;
}

void setBox(Collider &collider, const Vec3d &centre, const Vec3d &reach)
{
    collider.lowest = toFloat(centre - reach);
    collider.highest = toFloat(centre + reach);
}

Vec3d absolute(const Vec3d &a)
{
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

Collider sphere(const Travel &travel, double radius)
{
    Collider collider{
        .shape = Collider::Shape::Sphere, .pose = rounded(travel.after), .radius = static_cast<float>(radius)};
    setBox(collider, travel.after.origin, {radius, radius, radius});
    const Affine<double> whole = carryingOf(travel);
    collider.spin = toFloat(Vec3d{whole.y.z - whole.z.y, whole.z.x - whole.x.z, whole.x.y - whole.y.x} * 0.5);
    const auto upright = [](const Affine<double> &matrix) {
        const double size = length(matrix.x);
        return Affine<double>{{size, 0, 0}, {0, size, 0}, {0, 0, size}, matrix.origin};
    };
    setMotion(collider, {upright(travel.before), upright(travel.after), travel.duration});
    return collider;
}

/// With the unit normal for Y, since a plane has no thickness to scale.
Affine<double> flat(const Affine<double> &matrix)
{
    const Vec3d normal = normalized(cross(matrix.z, matrix.x), {});
    return {matrix.x, dot(normal, matrix.y) < 0 ? -normal : normal, matrix.z, matrix.origin};
}

} // namespace

std::optional<Collider> ballCollider(const Travel &travel)
{
    const Affine<double> axes = principalAxes(travel.after);
    const double longest = length(axes.x);
    if (longest < 1e-7)
        return std::nullopt;
    if (length(axes.z) > longest * (1 - 1e-7))
        return sphere(travel, longest);

    const double thinnest = longest * 1e-4;
    Collider collider{.shape = Collider::Shape::Ellipsoid};
    const Vec3d x = normalized(axes.x);
    const Vec3d y = length(axes.y) > thinnest ? normalized(axes.y) : perpendicular(x);
    collider.pose = rounded({x, y, cross(x, y), axes.origin});
    collider.radii = toFloat(Vec3d{longest, std::max(length(axes.y), thinnest), std::max(length(axes.z), thinnest)});
    const auto reach = [&](double Vec3d::*axis) {
        return length(Vec3d{axes.x.*axis, axes.y.*axis, axes.z.*axis}) + thinnest;
    };
    setBox(collider, axes.origin, {reach(&Vec3d::x), reach(&Vec3d::y), reach(&Vec3d::z)});
    setMotion(collider, travel);
    return collider;
}

std::optional<Collider> planeCollider(const Travel &travel, double sizeX, double sizeZ)
{
    Affine<double> pose = flat(travel.after);
    Collider collider{.shape = Collider::Shape::Plane};
    setMotion(collider, {flat(travel.before), pose, travel.duration});
    const bool isBounded = sizeX > 0 || sizeZ > 0;
    if (isBounded) {
        // A strip is a sheet as long as floats can still place its rim on.
        constexpr double endless = 2000;
        pose.x = pose.x * ((sizeX > 0 ? sizeX : endless) / 2);
        pose.z = pose.z * ((sizeZ > 0 ? sizeZ : endless) / 2);
    }
    const std::optional<Affine<double>> toLocal = inverse(pose);
    if (!toLocal)
        return std::nullopt;
    collider.pose = rounded(pose);
    if (isBounded) {
        collider.shape = Collider::Shape::Sheet;
        collider.acrossX = toFloat(Vec3d{toLocal->x.x, toLocal->y.x, toLocal->z.x});
        collider.acrossZ = toFloat(Vec3d{toLocal->x.z, toLocal->y.z, toLocal->z.z});
        setBox(collider, pose.origin, absolute(pose.x) + absolute(pose.z));
    }
    return collider;
}

Collider capsuleCollider(const Segment &before, const Segment &after, double radius, double duration)
{
    // The least turn that takes the one axis to the other is about their common perpendicular.
    const Vec3d along = normalized(after.to - after.from);
    const Vec3d hinge = normalized(cross(normalized(before.to - before.from), along), perpendicular(along));
    const auto pose = [&](const Segment &bone) {
        return Affine<double>{bone.to - bone.from, hinge, cross(normalized(bone.to - bone.from), hinge), bone.from};
    };
    Collider collider{
        .shape = Collider::Shape::Capsule, .pose = rounded(pose(after)), .radius = static_cast<float>(radius)};
    setBox(collider, (after.from + after.to) * 0.5,
           absolute(after.to - after.from) * 0.5 + Vec3d{radius, radius, radius});
    setMotion(collider, {pose(before), pose(after), duration});
    return collider;
}

} // namespace marey::particles
