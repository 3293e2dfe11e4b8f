#include "model/eval/travel/MemoKeys.h"

#include "model/scene/Capture.h"

namespace marey::eval {

QStringList jointKeysOf(const scene::Scene &scene, const Figure &figure)
{
    QStringList keys;
    for (int point = 0; point < std::ssize(figure.skeleton()); ++point)
        keys << jointKey(scene.node(figure.nodeOf(point)));
    return keys;
}

motion::Rig namelessRig(const Figure &figure)
{
    motion::Rig rig = figure.rig();
    for (motion::Point &point : rig.skeleton)
        point.name.clear();
    return rig;
}

} // namespace marey::eval
