#include "widgets/common/Theme.h"
#include "widgets/viewport/gizmo/Gizmo.h"

#include <QCoreApplication>

// Each handle adds its amount to the same channel of every selected joint of the same type.
namespace marey::viewport {

using namespace kinematics;
using document::ChannelValues;
namespace colors = common::colors;

namespace {

/// That of X, Y or Z if the axis lies along one.
QColor colorOf(const Vector3 &axis)
{
    Eigen::Index nearest = 0;
    return axis.cwiseAbs().maxCoeff(&nearest) > 0.999 ? colors::axes[nearest] : colors::key;
}

std::vector<Handle> hingeHandles(const Subject &hinge, const Screen &screen)
{
    const Vector3 axis = directionOr(hinge.state.axis, Vector3::UnitZ());
    const Vector3 u = (hinge.motionAxes() * axis.unitOrthogonal()).normalized();
    const Vector3 v = (hinge.motionAxes() * axis.cross(axis.unitOrthogonal())).normalized();
    std::vector<Handle> handles;
    handles.push_back({QObject::tr("Angle"), colorOf(axis), ringGrip(screen, hinge.origin, u, v, ringReach),
                       [](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
                           if (subject.joint.type == JointType::Hinge)
                               subject.shift("angle", subject.state.motion[0], amount.x(), values);
                       },
                       "angle"});
    return handles;
}

std::vector<Handle> slideHandles(const Subject &slider, const Screen &screen)
{
    const Vector3 axis = directionOr(slider.state.axis, Vector3::UnitZ());
    const Vector3 step = slider.motionAxes() * axis;
    std::vector<Handle> handles;
    handles.push_back({QObject::tr("Slide"), colorOf(axis), arrowGrip(screen, slider.origin, step.normalized()),
                       [unit = step.norm()](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
                           if (subject.joint.type == JointType::Prismatic)
                               subject.shift("slide", subject.state.motion[0], amount.x() / unit, values);
                       },
                       "slide"});
    return handles;
}

std::vector<Handle> glideHandles(const Subject &glider, const Screen &screen)
{
    const auto [along, across] = glideDirections(glider.state.axis, glider.state.link);
    const Vector3 u = glider.motionAxes() * along;
    const Vector3 v = glider.motionAxes() * across;
    const auto glide = [units = Eigen::Vector2d(u.norm(), v.norm())](int xFrom, int yFrom) {
        return [=](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
            if (subject.joint.type != JointType::Gliding)
                return;
            subject.shift("glide.x", subject.state.motion[0], amount[xFrom] / units.x(), values);
            subject.shift("glide.y", subject.state.motion[1], amount[yFrom] / units.y(), values);
        };
    };
    // The Z of an arrow's amount is always zero.
    std::vector<Handle> handles;
    if (!isEdgeOn(screen, glider.origin, u.normalized(), v.normalized()))
        handles.push_back({QObject::tr("Glide"), colors::axes[2],
                           squareGrip(screen, glider.origin, u.normalized(), v.normalized()), glide(0, 1)});
    handles.push_back({QObject::tr("Glide X"), colors::axes[0], arrowGrip(screen, glider.origin, u.normalized()),
                       glide(0, 2), "glide.x"});
    handles.push_back({QObject::tr("Glide Y"), colors::axes[1], arrowGrip(screen, glider.origin, v.normalized()),
                       glide(2, 0), "glide.y"});
    return handles;
}

std::vector<Handle> gimbalHandles(const Subject &gimbal, const Screen &screen)
{
    std::vector<Handle> handles;
    for (int depth = 0; depth < 3; ++depth) {
        const int axis = gimbal.joint.order.axes[2 - depth];
        if (!gimbal.hasAngle[axis])
            continue;
        const Matrix3 axes = gimbal.gimbalAxes(depth).colwise().normalized();
        const double radius = ringReach - gimbalStep * static_cast<double>(handles.size());
        const QString channel = QString("rotation.") + QChar('x' + axis);
        handles.push_back({QChar('X' + axis), colors::axes[axis],
                           ringGrip(screen, gimbal.origin, axes.col((axis + 1) % 3), axes.col((axis + 2) % 3), radius),
                           [=](const Subject &subject, const Vector3 &amount, ChannelValues &values) {
                               if (subject.joint.type == JointType::Gimbal && subject.hasAngle[axis])
                                   subject.shift(channel, subject.angles[axis], amount.x(), values);
                           },
                           channel});
    }
    return handles;
}

} // namespace

std::vector<Handle> jointHandles(const Subject &joint, const Screen &screen)
{
    switch (joint.joint.type) {
    case JointType::Hinge:
        return hingeHandles(joint, screen);
    case JointType::Prismatic:
        return slideHandles(joint, screen);
    case JointType::Gliding:
        return glideHandles(joint, screen);
    case JointType::Gimbal:
        return gimbalHandles(joint, screen);
    case JointType::Ball:
        break;
    }
    return {};
}

} // namespace marey::viewport
