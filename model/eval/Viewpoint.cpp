#include "model/eval/Viewpoint.h"

namespace marey::eval {

using namespace kinematics;

bool isCamera(const scene::Node &node)
{
    return node.type == u"camera";
}

std::vector<int> camerasIn(const scene::Scene &scene)
{
    std::vector<int> cameras;
    for (int node = 0; node < scene.nodeCount(); ++node) {
        if (isCamera(scene.node(node)))
            cameras.push_back(node);
    }
    return cameras;
}

Viewpoint viewpointOf(const Frame &frame, int node)
{
    const scene::NodeKind &kind = *frame.compiled().node(node).kind;
    Viewpoint viewpoint{frame.world(node).translation(), aimOf(frame.world(node)), frame.value(node, kind.slot("fov"))};
    if (kind.get<QString>(frame.compiled().scene().node(node), "projection") == u"orthographic")
        viewpoint.height = frame.value(node, kind.slot("height"));
    return viewpoint;
}

Quaternion aimOf(const Transform &transform)
{
    const Vector3 back = directionOr(transform.linear().col(2), Vector3::UnitZ());
    const Vector3 up = directionOr(transform.linear().col(1), Vector3::UnitY());
    const Vector3 right = directionOr(up.cross(back), back.unitOrthogonal());
    Eigen::Matrix3d axes;
    axes << right, back.cross(right), back;
    return Quaternion(axes);
}

} // namespace marey::eval
