#include "model/eval/looks/Looks.h"

namespace marey::eval::looks {

using namespace kinematics;

namespace {

/// Whether the hips hang from the node, by so many links at most. Rigs put up to three roots above them.
bool carriesHips(const scene::Scene &scene, int node, int links = 3)
{
    return std::ranges::any_of(scene.childrenOf(node), [&](int child) {
        const std::map<QString, scene::Value> &values = scene.node(child).values;
        const auto part = values.find(QStringLiteral("part"));
        const QString *name = part == values.end() ? nullptr : std::get_if<QString>(&part->second);
        return name && !name->isEmpty() ? *name == u"hips" : links > 1 && carriesHips(scene, child, links - 1);
    });
}

/// A capsule to the joint's tip, and one to each child joint that starts elsewhere. A joint with no tip reaches for its
/// groups too, and one that reaches nothing is a ball. A root above the hips is no part of the body, and has only thin
/// lines.
class Bones : public Look
{
public:
    explicit Bones(const scene::NodeKind &kind)
        : m_tip(kind.slot("tip")), m_radius(kind.slot("radius")), m_color(kind.slot("color"))
    {}

    void add(const Frame &frame, int node, Drawables &drawables) override
    {
        const Transform &world = frame.world(node);
        const double scale = std::cbrt(std::abs(world.linear().determinant()));
        const double radius = frame.value(node, m_radius) * scale;
        const Color color = frame.vector(node, m_color).cast<float>();
        const Vector3 start = world.translation();
        const Vector3 tip = world * frame.vector(node, m_tip);
        const auto isElsewhere = [](const Vector3 &a, const Vector3 &b) { return (a - b).squaredNorm() > 1e-12; };
        const bool hasTip = isElsewhere(start, tip);

        const CompiledScene &compiled = frame.compiled();
        const std::span<const int> children = compiled.scene().childrenOf(node);
        if (carriesHips(compiled.scene(), node)) {
            for (const int child : children) {
                const Vector3 end = frame.world(child).translation();
                if (compiled.node(child).kind == compiled.node(node).kind && isElsewhere(start, end))
                    drawables.lines.push_back({start, end, color, node, 1, 0.6F, Line::Role::Body});
            }
            return;
        }

        const std::size_t before = drawables.capsules.size();
        const auto reachOf = [&](int child) { return (frame.world(child).translation() - start).squaredNorm(); };
        const int furthest = children.empty() ? node : std::ranges::max(children, {}, reachOf);
        for (const int child : children) {
            const scene::NodeKind *kind = compiled.node(child).kind;
            const bool linked = kind == compiled.node(node).kind || (!hasTip && kind->type() == u"group");
            const Vector3 end = frame.world(child).translation();
            if (!linked || !isElsewhere(end, tip) || !isElsewhere(end, start))
                continue;
            // A side branch, such as from a head to an eye, is no thicker than what it leads to.
            const bool isBranch = child != furthest && kind == compiled.node(node).kind;
            const double thickness = isBranch ? std::min(radius, frame.value(child, m_radius) * scale) : radius;
            drawables.capsules.push_back({start, end, thickness, color, node});
        }
        if (hasTip || drawables.capsules.size() == before)
            drawables.capsules.push_back({start, tip, radius, color, node});
    }

private:
    int m_tip;
    int m_radius;
    int m_color;
};

} // namespace

void addBonesThroughBody(const Frame &frame, int node, Drawables &drawables)
{
    const CompiledScene &compiled = frame.compiled();
    const scene::Scene &scene = compiled.scene();
    const int character = characterOf(scene, node);
    if (!compiled.node(character).kind->get<bool>(scene.node(character), QStringLiteral("show.bones")))
        return;
    const scene::NodeKind &kind = *compiled.node(node).kind;
    const Vector3 start = frame.world(node).translation();
    const bool isRoot = carriesHips(scene, node);
    Line line{start,
              start,
              frame.vector(node, kind.slot("color")).cast<float>(),
              node,
              isRoot ? 1.0F : 2.0F,
              isRoot ? 0.5F : 0.9F,
              Line::Role::Bone};
    const auto addTo = [&](const Vector3 &end) { drawables.lines.emplace_back(line).to = end; };
    for (const int child : scene.childrenOf(node)) {
        if (isJoint(scene.node(child)))
            addTo(frame.world(child).translation());
    }
    addTo(frame.world(node) * frame.vector(node, kind.slot("tip")));
    line.width = 5;
    addTo(start);
}

std::unique_ptr<Look> bones(const scene::NodeKind &kind)
{
    return std::make_unique<Bones>(kind);
}

} // namespace marey::eval::looks
