#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/fbx/Fbx.h"
#include "model/io/fbx/write/Equipment.h"
#include "model/io/fbx/write/Geometries.h"
#include "model/io/fbx/write/Stacks.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/read/Decode.h"
#include "model/io/gltf/read/Import.h"
#include "model/scene/Capture.h"

namespace marey::io::fbx {

namespace {

using kinematics::Transform;
using kinematics::Vector3;

constexpr double centimetres = 100;

/// Writes a model's nodes and meshes. Uniform scales are worked into the lengths below them, and a skinned mesh stands
/// at the origin in its bind pose, which is where every reader agrees on it.
class TreeWriter
{
public:
    TreeWriter(Sheet &sheet, const assets::ModelPtr &model, const scene::Catalog &catalog, Warnings &warnings)
        : nodes(model->nodes.size()),
          m_sheet(sheet),
          m_model(*model),
          m_import(model),
          m_geometries(sheet, warnings),
          m_bound(nodes.size()),
          m_hasChildren(nodes.size())
    {

        for (const int index : m_import.hierarchy.order) {
            measure(index);

            m_names.insert(m_model.nodes[index].key);
        }

        addNodes();
        for (const int index : m_import.hierarchy.order) {
            if (showsMesh(index))
                addMesh(index);
            if (const scene::Node &node = m_import.nodes[index]; equipmentType(node))
                addEquipment(index, catalog.kindOf(node));
        }
        addTips();
        addBindPose();
    }

    std::vector<WrittenNode> nodes;

private:
    bool isJoint(int index) const { return scene::isJoint(m_import.nodes[index]); }
    bool showsMesh(int index) const
    {
        return m_model.nodes[index].mesh && !m_model.nodes[index].mesh->surfaces.empty();
    }
    bool isSkinned(int index) const
    {
        const auto hasWeights = [](const assets::Surface &surface) { return surface.influencesEach > 0; };
        return showsMesh(index) && m_model.nodes[index].skin &&
               std::ranges::any_of(m_model.nodes[index].mesh->surfaces, hasWeights);
    }
    /// A node can be a mesh or a joint, but not both.
    bool isMesh(int index) const { return showsMesh(index) && !isSkinned(index) && !isJoint(index); }
    /// It gives way to the model of its mesh.
    bool isOnlySkin(int index) const { return isSkinned(index) && !isJoint(index) && !m_hasChildren[index]; }
    /// From its own units in the model to centimetres.
    double sizeOf(int index) const { return nodes[index].length * nodes[index].evenScale; }
    /// A transform of the node in the model's world, as that of the node in the file's.
    Transform inFile(int index, const Transform &world) const
    {
        return Eigen::Scaling(centimetres) * world * Eigen::Scaling(1 / sizeOf(index));
    }

    void measure(int index)
    {
        gltf::Hierarchy::Placed own = m_import.hierarchy.nodes[index];
        WrittenNode &node = nodes[index];
        const bool isEven = own.scale.minCoeff() > 1e-12 && own.scale.minCoeff() > 0.9999 * own.scale.maxCoeff();
        node.length = own.parent < 0 ? centimetres : sizeOf(own.parent);
        node.evenScale = isEven && std::abs(std::log10(node.length * own.scale.x())) < 12 ? own.scale.mean() : 1;
        node.translation = node.length * own.translation;
        node.rotation = own.rotation;
        node.scale = own.scale / node.evenScale;
        requireInRange(node.translation.norm() + node.scale.norm());
        if (const auto &bound = m_model.nodes[index].bindPose)
            std::tie(own.translation, own.rotation) = *bound;
        m_bound[index] = own.parent < 0 ? own.local() : m_bound[own.parent] * own.local();
        if (own.parent >= 0)
            m_hasChildren[own.parent] = true;
    }

    QString unusedName(QString name)
    {
        while (m_names.contains(name))
            name += '_';
        return *m_names.insert(name);
    }

    Id addModel(const QString &name, const char *type, Id parent, const WrittenNode *placed = nullptr)
    {
        const auto [id, element] = m_sheet.add("Model", "Model", name, type);
        element.add("Version", 232);
        PropertyList list(element);
        list.flag("RotationActive");
        list.choice("InheritType", 1);
        list.integer("DefaultAttributeIndex", 0);
        list.stillVector("PreRotation", placed ? kinematics::toAngles(placed->rotation) : Vector3::Zero());
        list.vector("Lcl Translation", "Lcl Translation", placed ? placed->translation : Vector3::Zero());
        list.vector("Lcl Rotation", "Lcl Rotation", Vector3::Zero());
        list.vector("Lcl Scaling", "Lcl Scaling", placed ? placed->scale : Vector3::Ones());
        element.add("Shading", true);
        element.add("Culling", "CullingOff");
        m_sheet.connect(id, parent);
        if (const std::string_view own = type; own == "Null" || own == "LimbNode") {
            const auto [attribute, flags] = m_sheet.add("NodeAttribute", "NodeAttribute", name, type);
            flags.add("TypeFlags", own == "Null" ? "Null" : "Skeleton");
            m_sheet.connect(attribute, id);
        }
        return id;
    }

    /// Whether everything can hang from this node at the top.
    bool canBeRoot(int index, bool hasSkins) const
    {
        const WrittenNode &node = nodes[index];
        const auto moves = [&](const animation::Clip &clip) {
            return clip.tracksOf(m_model.nodes[index].key) != nullptr;
        };
        return node.scale.isOnes(1e-4) &&
               (!hasSkins || (!isJoint(index) && node.translation.isZero(0) && node.rotation.vec().isZero(0) &&
                              std::ranges::none_of(m_model.clips, moves)));
    }

    void addNodes()
    {
        const std::vector<int> &order = m_import.hierarchy.order;
        std::vector<int> tops;
        std::ranges::copy_if(order, std::back_inserter(tops),
                             [&](int index) { return m_model.nodes[index].parent < 0 && !isOnlySkin(index); });
        // Unreal passes over a root of this name.
        if (tops.size() != 1 ||
            !canBeRoot(tops[0], std::ranges::any_of(order, [&](int index) { return isSkinned(index); })))
            m_root = addModel(unusedName("Armature"), "Null", 0);
        for (const int index : order) {
            const int parent = m_model.nodes[index].parent;
            if (!isOnlySkin(index))
                nodes[index].id = addModel(m_model.nodes[index].key,
                                           isJoint(index)  ? "LimbNode"
                                           : isMesh(index) ? "Mesh"
                                                           : "Null",
                                           parent < 0 ? m_root : nodes[parent].id, &nodes[index]);
        }
        m_root = m_root == 0 ? nodes[tops[0]].id : m_root;
    }

    void addMesh(int index)
    {
        const assets::Model::Node &own = m_model.nodes[index];
        WrittenNode &node = nodes[index];
        const auto &values = m_import.nodes[index].values;
        for (const QString &morph : own.mesh->morphNames)
            node.weights.push_back(
                values.contains(scene::morphKey(morph)) ? std::get<double>(values.at(scene::morphKey(morph))) : 0);
        const QString name = isMesh(index) || isOnlySkin(index) ? own.key : unusedName(own.key + "_mesh");
        const Id model = isMesh(index) ? node.id : addModel(name, "Mesh", isSkinned(index) ? m_root : node.id);
        Transform place(Eigen::Scaling(sizeOf(index)));
        std::vector<Geometries::Cluster> clusters;
        if (isSkinned(index)) {
            const std::vector<assets::Skin::Joint> &joints = own.skin->joints;
            const auto known = std::ranges::find_if(joints, [&](const assets::Skin::Joint &joint) {
                return m_model.nodes[joint.node].bindPose.has_value();
            });
            const Transform space =
                known == joints.end() ? Transform::Identity() : m_bound[known->node] * known->inverseBind;
            place = Eigen::Scaling(centimetres) * space;
            for (const auto &[joint, inverseBind] : joints) {
                const Transform link = space * inverseBind.inverse();
                clusters.push_back({nodes[joint].id, m_model.nodes[joint].key,
                                    inFile(joint, link.matrix().allFinite() ? link : m_bound[joint])});
                m_posed.emplace(nodes[joint].id, clusters.back().link);
            }
            m_posed.emplace(model, Transform::Identity());
        }
        node.channels = m_geometries.add(model, name, *own.mesh, place, node.weights, clusters);
    }

    /// As a child, so that the node keeps its axes for its keys and for what hangs from it.
    void addEquipment(int index, const scene::NodeKind &kind)
    {
        const scene::Node &node = m_import.nodes[index];
        const QString name = unusedName(m_model.nodes[index].key + '_' + node.type);
        const WrittenNode turned{
            .translation = Vector3::Zero(), .rotation = equipmentTurn(node), .scale = Vector3::Ones()};
        const Id model = addModel(name, equipmentType(node), nodes[index].id, &turned);
        const auto [id, attribute] = m_sheet.add("NodeAttribute", "NodeAttribute", name, equipmentType(node));
        describeEquipment(attribute, node, kind);
        m_sheet.connect(id, model);
    }

    /// Blender makes a bone as long as the way to its children, and fails on one that is lost in the rounding of its
    /// place. That takes joints that lie on each other in a giant, which then get an end.
    void addTips()
    {
        std::map<int, double> lengths;
        for (int index = 0; index < std::ssize(nodes); ++index) {
            if (const int parent = m_model.nodes[index].parent; parent >= 0 && isJoint(index) && isJoint(parent))
                lengths[parent] += nodes[index].translation.norm();
        }
        for (const auto &[joint, length] : lengths) {
            const double away = centimetres * m_bound[joint].translation().norm();
            const WrittenNode tip{.translation = {0, 0.01 * away, 0},
                                  .rotation = kinematics::Quaternion::Identity(),
                                  .scale = Vector3::Ones()};
            if (std::max(length, 0.01) < 2e-5 * away)
                addModel(unusedName(m_model.nodes[joint].key + "_end"), "LimbNode", nodes[joint].id, &tip);
        }
    }

    void addBindPose()
    {
        if (m_posed.empty())
            return;
        // Autodesk's reader wants every node above a joint in it too.
        for (int index = 0; index < std::ssize(nodes); ++index) {
            if (m_hasChildren[index] || isJoint(index))
                m_posed.emplace(nodes[index].id, inFile(index, m_bound[index]));
        }
        m_posed.emplace(m_root, Transform::Identity());
        Element &pose = m_sheet.add("Pose", "Pose", "BindPose", "BindPose").element;
        pose.add("Type", "BindPose");
        pose.add("Version", 100);
        pose.add("NbPoseNodes", static_cast<int>(m_posed.size()));
        for (const auto &[id, world] : m_posed) {
            Element &entry = pose.add("PoseNode");
            entry.add("Node", id);
            entry.add("Matrix", entriesOf(world));
        }
    }

    Sheet &m_sheet;
    const assets::Model &m_model;
    gltf::Import m_import;
    Geometries m_geometries;
    /// By node: in the model's world, in the bind pose.
    std::vector<Transform> m_bound;
    std::vector<bool> m_hasChildren;
    QSet<QString> m_names;
    Id m_root = 0;
    std::map<Id, Transform> m_posed;
};

} // namespace

Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, QIODevice &device, Progress &progress)
{
    return catching<std::monostate>([&](Warnings &warnings) {
        // What is amiss with a model was said when it was opened.
        Warnings repeated;
        const assets::ModelPtr model =
            gltf::decode(gltf::documentOf(scene, catalog, progress, warnings), {}, progress, repeated);
        for (Diagnostic &warning : warnings)
            warning.cause.replace("glTF", "FBX");
        // A reader that samples every take at the file's one rate then loses nothing.
        double fps = model->clips.empty() ? scene.timing().fps : 0;
        double length = 0;
        for (const animation::Clip &clip : model->clips) {
            fps = std::max(fps, clip.fps);
            length = std::max(length, clip.length());
        }
        Sheet sheet(fps, length);
        addStacks(sheet, *model, TreeWriter(sheet, model, catalog, warnings).nodes, progress);
        if (const Result<> written = writeAll(viewOf(sheet.finish()), device); !written)
            throw Failure(written.error());
        return std::monostate();
    });
}

} // namespace marey::io::fbx
