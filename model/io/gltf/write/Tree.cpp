#include "model/io/gltf/write/Tree.h"

#include "model/io/Failure.h"

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;

namespace {

/// In single precision; undefined for glTF's default, which need not be written.
QJsonValue unlessDefault(const Eigen::VectorXd &value, const Eigen::VectorXd &usual, const QString &node)
{
    const Eigen::VectorXf narrow = value.cast<float>();
    if (!narrow.allFinite())
        throw Failure({.cause = "its place or size is beyond glTF's numbers", .place = node});
    return (narrow - usual.cast<float>()).isZero(1e-12F) ? QJsonValue(QJsonValue::Undefined) : jsonArray(narrow);
}

/// An empty list is not allowed.
void setList(QJsonObject &item, const QString &name, const QJsonArray &list)
{
    item.insert(name, list.isEmpty() ? QJsonValue(QJsonValue::Undefined) : list);
}

/// Whether it came from another format, with a skin whose joints lie in several trees. glTF allows only one.
bool needsRoot(const assets::Model &model)
{
    const auto topOf = [&](const assets::Skin::Joint &joint) {
        int node = joint.node;
        while (model.nodes[node].parent >= 0)
            node = model.nodes[node].parent;
        return node;
    };
    const auto isSplit = [&](const assets::Model::Node &node) {
        return node.skin &&
               std::ranges::adjacent_find(node.skin->joints, std::not_equal_to(), topOf) != node.skin->joints.end();
    };
    return model.package.rest[u"asset"] == Document::blank().rest.value(u"asset") &&
           std::ranges::any_of(model.nodes, isSplit);
}

} // namespace

Tree::Tree(Document &document, const Originals &originals, const eval::CompiledScene &compiled, const Nodes &nodes,
           const std::map<int, int> &shapes, std::span<const Animation> animations)
    : m_document(document), m_originals(originals), m_compiled(compiled), m_nodes(nodes)
{
    const Scene &scene = compiled.scene();
    std::vector<bool> isMoved(nodes.still().scales.size());
    for (const Animation &animation : animations) {
        for (const Channel &channel : animation.channels)
            isMoved[channel.node] = isMoved[channel.node] || (!animation.original && channel.path != u"weights");
    }
    for (int place = 0; place < document.count("nodes"); ++place) {
        if (originals.nodeAt(place) == Scene::noNode)
            document["nodes"][place] = {};
    }
    for (int node = 0; node < scene.nodeCount(); ++node) {
        const assets::Origin &origin = scene.node(node).origin;
        QJsonObject json = describe(node, isMoved[node]);
        if (shapes.contains(node))
            json["mesh"] = shapes.at(node);
        const int place = origin.node() ? originals.placeOf(node).value_or(-1) : -1;
        const bool isIdle =
            !isMoved[node] && (origin.isWhole() ? json.keys() == QStringList{"name"} && !needsRoot(*origin.model)
                                                : isConstraint(scene.node(node)) && scene.childrenOf(node).empty());
        if (place >= 0)
            document["nodes"][place] = json;
        m_indices.push_back(isIdle ? -1 : place >= 0 ? place : document.add("nodes", json));
    }
    link();
    for (const auto &[node, slot] : nodes.sized()) {
        QJsonObject shape{{"name", jsonOf(node).value("name").toString() + "_shape"},
                          {"mesh", jsonOf(node).take("mesh")}};
        shape.insert("scale",
                     unlessDefault(nodes.still().scales[m_indices.size()], Vector3::Ones(), scene.node(node).name));
        m_indices.push_back(add(shape, m_indices[node]));
    }
}

void Tree::setPlace(QJsonObject &json, int node, const QString &name) const
{
    const animation::Pose &still = m_nodes.still();
    json.remove(u"matrix");
    json.insert(u"translation", unlessDefault(still.translations[node], Vector3::Zero(), name));
    json.insert(u"rotation", unlessDefault(still.rotations[node].coeffs(), Quaternion::Identity().coeffs(), name));
    json.insert(u"scale", unlessDefault(still.scales[node], Vector3::Ones(), name));
}

QJsonObject Tree::describe(int node, bool isMoved) const
{
    const Node &own = m_compiled.scene().node(node);
    const bool isOriginal = own.origin.node() != nullptr;
    QJsonObject json = isOriginal ? m_originals.jsonOf(node) : QJsonObject();
    if (!isOriginal || !m_originals.isUnchanged(node, {"name"}))
        json["name"] = own.name.isEmpty() ? "node" : own.name;
    const int parent = m_compiled.scene().parentOf(node);
    if (!isOriginal || !m_originals.standsAsItCame(node) || (isMoved && json.contains(u"matrix")) ||
        (parent != Scene::noNode && m_nodes.axesOf(parent).w() != 1))
        setPlace(json, node, own.name);
    if (!own.origin.mesh())
        return json;
    QStringList weights = own.origin.mesh()->morphNames;
    std::ranges::transform(weights, weights.begin(), morphKey);
    if (!m_originals.isUnchanged(node, weights))
        json["weights"] = jsonArray(std::span(m_compiled.node(node).stillValues).last(weights.size()));
    for (const char *member : {"mesh", "skin", "weights"}) {
        if (!m_originals.isOnShow(node))
            json.remove(QLatin1String(member));
    }
    return json;
}

void Tree::link()
{
    const Scene &scene = m_compiled.scene();
    // By the parent's index in the document.
    std::map<int, QJsonArray> children;
    std::set<int> roots;
    for (int node = 0; node < scene.nodeCount(); ++node) {
        if (m_indices[node] < 0)
            continue;
        const bool isOriginal = scene.node(node).origin.node() != nullptr;
        const bool wasRoot = isOriginal && m_originals.fileNodeOf(node).parent < 0;
        int parent = scene.parentOf(node);
        while (parent != Scene::noNode && m_indices[parent] < 0)
            parent = scene.parentOf(parent);
        // Only its joints move a skinned mesh, so glTF wants it at the top level.
        const bool isSkinned =
            jsonOf(node).contains(u"skin") && scene.childrenOf(node).empty() && !isJoint(scene.node(node));
        if (wasRoot && (isSkinned || m_originals.isOffstage(node)))
            parent = Scene::noNode;
        if (parent == Scene::noNode)
            roots.insert(m_indices[node]);
        if (!wasRoot || !m_originals.isOffstage(node))
            children[parent == Scene::noNode ? -1 : m_indices[parent]].append(m_indices[node]);
    }
    for (int index = 0; index < m_document.count("nodes"); ++index)
        setList(m_document["nodes"][index], "children", children[index]);

    for (QJsonObject &other : m_document["scenes"]) {
        QJsonArray kept;
        for (const QJsonValue root : other.value(u"nodes").toArray()) {
            if (roots.contains(root.toInt()))
                kept.append(root);
        }
        setList(other, "nodes", kept);
    }
    if (m_document["scenes"].empty())
        m_document.rest["scene"] = m_document.add("scenes", {{"name", "Scene"}});
    setList(m_document["scenes"][m_document.shownScene()], "nodes", children[-1]);
}

int Tree::add(const QJsonObject &node, int parent)
{
    const int index = m_document.add("nodes", node);
    QJsonObject &holder = parent < 0 ? m_document["scenes"][m_document.shownScene()] : m_document["nodes"][parent];
    const QString member = parent < 0 ? "nodes" : "children";
    QJsonArray list = holder.take(member).toArray();
    list.append(index);
    holder[member] = list;
    return index;
}

} // namespace marey::io::gltf
