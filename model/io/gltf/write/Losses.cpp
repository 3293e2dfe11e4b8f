#include "model/io/gltf/write/Losses.h"

#include "model/eval/Viewpoint.h"

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

bool isSheared(const Transform &world)
{
    for (int axis = 0; axis < 3; ++axis) {
        const auto one = world.linear().col(axis);
        const auto next = world.linear().col((axis + 1) % 3);
        const double lean = one.dot(next);
        if (lean * lean > 1e-8 * one.squaredNorm() * next.squaredNorm())
            return true;
    }
    return false;
}

QString namesOf(const Scene &scene, const std::set<int> &nodes)
{
    constexpr int shown = 5;
    QStringList names;
    for (auto node = nodes.begin(); node != nodes.end() && names.size() < shown; ++node)
        names << scene.node(*node).name;
    return names.join(", ") + (nodes.size() > shown ? QString(" and %1 more").arg(nodes.size() - shown) : QString());
}

} // namespace

Losses::Losses(const eval::CompiledScene &compiled, const Rest &rest) : m_compiled(compiled), m_rest(rest)
{
    const Scene &scene = compiled.scene();
    std::set<int> withCapsules;
    for (const eval::Capsule &capsule : rest.drawables().capsules)
        withCapsules.insert(capsule.node);
    const std::vector<int> cameras = eval::camerasIn(scene);
    std::set<int> shown(cameras.begin(), cameras.end());
    const auto addNodes = [&](const auto &drawn) {
        for (const auto &item : drawn)
            shown.insert(item.node);
    };
    addNodes(rest.drawables().meshes);
    addNodes(rest.drawables().capsules);
    addNodes(rest.drawables().lights);

    for (const int node : shown) {
        const eval::CompiledNode &own = compiled.node(node);
        for (const eval::BoundCurve &curve : own.curves) {
            const PropertySpec &spec = own.kind->propertyOf(own.kind->channels()[curve.slot]);
            if (!isMotion(own, curve.slot) && own.kind->isVisible(*own.source, spec))
                m_frozen.push_back({node, curve.slot});
        }
        const int parent = scene.parentOf(node);
        const bool mayShift = own.jointSlots || isDriven(own, translationSlot);
        if (mayShift && scene::isJoint(*own.source) && withCapsules.contains(parent) &&
            scene::isJoint(scene.node(parent)))
            m_bones.push_back({node, rest.frame().world(parent).inverse() * rest.frame().world(node).translation()});
    }
    for (int node = 0, scaledEnd = 0; node < scene.nodeCount(); ++node) {
        if (node < scaledEnd && !scene.node(node).origin)
            m_mayShear.push_back(node);
        else if (node >= scaledEnd && (isDriven(compiled.node(node), scaleSlot) ||
                                       Vector3(&compiled.node(node).stillValues[scaleSlot]) != Vector3::Ones()))
            scaledEnd = scene.subtreeEnd(node);
    }
}

void Losses::watch(const eval::Frame &frame)
{
    std::erase_if(m_frozen, [&](const Number &number) {
        if (std::abs(frame.value(number.node, number.slot) - m_rest.frame().value(number.node, number.slot)) < 1e-9)
            return false;
        const NodeKind &kind = *m_compiled.node(number.node).kind;
        m_changing[kind.propertyOf(kind.channels()[number.slot]).label.toLower()].insert(number.node);
        return true;
    });
    std::erase_if(m_bones, [&](const Bone &bone) {
        constexpr double visibleGap = 0.005;
        const Vector3 end = frame.world(m_compiled.entries()[bone.joint].parent) * bone.atRest;
        const bool parted = (frame.world(bone.joint).translation() - end).squaredNorm() > visibleGap * visibleGap;
        if (parted)
            m_stretched.insert(bone.joint);
        return parted;
    });
    for (const int node : m_mayShear) {
        if (isSheared(frame.world(node)))
            m_sheared.insert(node);
    }
}

Warnings Losses::warnings() const
{
    const Scene &scene = m_compiled.scene();
    std::set<int> systems;
    std::set<int> unknown;
    bool hasSky = false;
    for (int node = 0; node < scene.nodeCount(); ++node) {
        const SimulatedKind *simulated = m_compiled.catalog().simulatedKind(scene.node(node).type);
        if (simulated && simulated->isSystem)
            systems.insert(node);
        if (!m_compiled.catalog().hasKind(scene.node(node).type))
            unknown.insert(node);
        hasSky = hasSky || scene.node(node).type == u"sky";
    }
    std::set<int> deforming;
    if (scene.timing().markedFrames().count() > 1)
        deforming.insert(m_rest.deforming().begin(), m_rest.deforming().end());

    std::set<int> unhidden;
    for (const eval::Light &light : m_rest.drawables().lights) {
        if (m_compiled.entries()[light.node].blinks)
            unhidden.insert(light.node);
    }
    for (const eval::BoundMesh &mesh : m_rest.meshes()) {
        if (!mesh.joints.empty() && !mesh.isMannequin && m_compiled.node(mesh.node).blinks)
            unhidden.insert(mesh.node);
    }

    Warnings found;
    const auto warn = [&](const std::set<int> &nodes, const QString &cause) {
        if (!nodes.empty())
            found.push_back({.cause = cause, .place = namesOf(scene, nodes)});
    };
    warn(systems, "glTF holds no particles or other simulations; only the node is written");
    warn(unknown, "no plugin brings this type of node; only its place is written");
    warn(unhidden, "glTF hides a node by scaling it to nothing, which switches off no light and hides no skin; for a "
                   "skin, key the character");
    warn(deforming, "glTF cannot animate a mesh's shape; it stays as in the first frame");
    for (const auto &[label, nodes] : m_changing)
        warn(nodes, QString("glTF cannot animate the %1; it stays as in the first frame").arg(label));
    warn(m_stretched, "the joint moves away from its parent's bone, whose capsule keeps its length in glTF");
    warn(m_sheared, "a parent's uneven scale shears it, and many programs that read glTF drop shear");
    // These move nothing, and so are only noted.
    QStringList left;
    for (const auto &[isThere, name] : {std::pair(hasSky, "sky"),
                                        {scene.annotations().sound.has_value(), "sound"},
                                        {!scene.annotations().markers.empty(), "markers"}}) {
        if (isThere)
            left << name;
    }
    if (!left.empty())
        found.push_back({.cause = "glTF has no place for the scene's " + left.join(", "), .isNote = true});
    return found;
}

} // namespace marey::io::gltf
