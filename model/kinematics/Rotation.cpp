#include "model/kinematics/Rotation.h"

#include <algorithm>
#include <cmath>

namespace marey::kinematics {

RotationOrder RotationOrder::fromName(QStringView name)
{
    RotationOrder order;
    auto placed = order.axes.begin();
    for (const QChar letter : name) {
        const auto found = std::find(placed, order.axes.end(), letter.toLower().unicode() - 'x');
        if (found != order.axes.end())
            std::rotate(placed++, found, found + 1);
    }
    return order;
}

QString RotationOrder::name() const
{
    QString letters;
    for (const int axis : axes)
        letters += QChar('x' + axis);
    return letters;
}

Quaternion fromAngles(const Vector3 &degrees, RotationOrder order)
{
    Quaternion rotation = Quaternion::Identity();
    for (const int axis : order.axes) {
        if (degrees[axis] == 0)
            continue;
        const double half = toRadians(degrees[axis]) / 2;
        Quaternion turn(std::cos(half), 0, 0, 0);
        turn.vec()[axis] = std::sin(half);
        rotation = turn * rotation;
    }
    return rotation;
}

double nearestTurn(double angle, double near)
{
    return angle + 360 * std::round((near - angle) / 360);
}

Vector3 toAngles(const Quaternion &rotation, RotationOrder order, const Vector3 &near)
{
    const auto [i, j, k] = order.axes;
    const double sign = (i + 1) % 3 == j ? 1 : -1;
    const Matrix3 m = rotation.toRotationMatrix();

    const double cosMiddle = std::hypot(m(k, j), m(k, k));
    const double first = cosMiddle > 1e-9 ? std::atan2(sign * m(k, j), m(k, k)) : toRadians(near[i]);
    // The last angle comes from what is left once the first turn is undone, which also holds in gimbal lock.
    const Vector3 middleAxis = std::cos(first) * m.col(j) - sign * std::sin(first) * m.col(k);
    Vector3 one;
    one[i] = toDegrees(first);
    one[j] = toDegrees(std::atan2(-sign * m(k, i), cosMiddle));
    one[k] = toDegrees(std::atan2(-sign * middleAxis[i], middleAxis[j]));

    Vector3 other = one.array() + 180;
    other[j] = 180 - one[j];
    for (int axis = 0; axis < 3; ++axis) {
        one[axis] = nearestTurn(one[axis], near[axis]);
        other[axis] = nearestTurn(other[axis], near[axis]);
    }
    return (one - near).squaredNorm() <= (other - near).squaredNorm() ? one : other;
}

} // namespace marey::kinematics
