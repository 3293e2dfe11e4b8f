#include "model/io/gltf/read/Import.h"

#include "model/io/Limits.h"
#include "model/io/gltf/read/Materials.h"
#include "model/io/gltf/read/Vrm.h"
#include "model/scene/NodeKind.h"

#include <numbers>

namespace marey::io::gltf {

using namespace kinematics;
using namespace scene;
using animation::Track;

namespace {

/// By node: the tracks that turn it, and whether any moves it.
struct Movement {
    std::vector<const Track *> rotations;
    bool isPlaced = false;
    bool hasTracks = false;
};

std::vector<Movement> movementsOf(const assets::Model &model)
{
    QHash<QString, int> indices;
    for (int index = 0; index < std::ssize(model.nodes); ++index)
        indices[model.nodes[index].key] = index;
    std::vector<Movement> movements(model.nodes.size());
    for (const Clip &clip : model.clips) {
        for (const auto &[key, tracks] : clip.tracks) {
            Movement &movement = movements[indices[key]];
            if (const Track *rotation = tracks.find("rotation"))
                movement.rotations.push_back(rotation);
            movement.isPlaced = movement.isPlaced || tracks.find("rotation") || tracks.find("translation");
            movement.hasTracks = true;
        }
    }
    return movements;
}

/// The joints of skins, of a VRM's map, and those that are marked. With none, nodes that move and hang from one another
/// are a skeleton, and so are the empty nodes below them.
std::vector<bool> findJoints(const Document &document, const Hierarchy &hierarchy,
                             const std::vector<Movement> &movements)
{
    std::vector<bool> isJoint(movements.size());
    for (const QJsonObject &skin : document["skins"]) {
        for (const QJsonValue joint : skin[u"joints"].toArray())
            isJoint[joint.toInt()] = true;
    }
    for (const auto &[node, bone] : vrmBones(document))
        isJoint[node] = true;
    for (std::size_t node = 0; node < isJoint.size(); ++node)
        isJoint[node] = isJoint[node] || document["nodes"][node][u"extras"][boneMark].toBool();
    const bool isStated = std::ranges::count(isJoint, true) > 0;
    const auto has = [&](int node, QStringView member) { return document["nodes"][node].contains(member); };
    std::vector<int> movedAbove(movements.size(), -1);
    for (const int node : hierarchy.order) {
        const int parent = hierarchy.nodes[node].parent;
        if (parent >= 0)
            movedAbove[node] = movements[parent].isPlaced ? parent : movedAbove[parent];
        if (!isStated && movements[node].isPlaced && movedAbove[node] >= 0 && !has(node, u"camera"))
            isJoint[node] = isJoint[movedAbove[node]] = true;
    }
    for (const int node : hierarchy.order) {
        const int parent = hierarchy.nodes[node].parent;
        const bool isEmpty = !has(node, u"mesh") && !has(node, u"camera") && !has(node, u"extensions");
        if (parent >= 0 && isJoint[parent] && isEmpty && (!isStated || movements[node].isPlaced))
            isJoint[node] = true;
    }
    return isJoint;
}

/// The order whose angles stay furthest from gimbal lock, where keys that are added to them would jump.
RotationOrder steadiestOrder(const Quaternion &rest, const std::vector<const Track *> &tracks)
{
    constexpr std::size_t keysTried = 16;
    Matrix3 worst = rest.toRotationMatrix().cwiseAbs();
    for (const Track *track : tracks) {
        const std::size_t count = track->values[0]->size();
        for (std::size_t key = 0; key < count; key += 1 + count / keysTried) {
            const auto part = [&](int component) { return (*track->values[component])[key]; };
            worst = worst.cwiseMax(
                Quaternion(part(3), part(0), part(1), part(2)).normalized().toRotationMatrix().cwiseAbs());
        }
    }
    // This entry of the matrix is the sine of the middle angle.
    const auto sine = [&](const RotationOrder &order) { return worst(order.axes[2], order.axes[0]); };
    RotationOrder best;
    if (sine(best) < std::sin(toRadians(60)))
        return best;
    for (RotationOrder order; std::ranges::next_permutation(order.axes).found;)
        best = sine(order) < sine(best) - 1e-6 ? order : best;
    return best;
}

void setPlace(Node &node, const Hierarchy::Placed &place, const Movement &movement)
{
    const RotationOrder order = steadiestOrder(place.rotation, movement.rotations);
    if (order != RotationOrder())
        node.values["order"] = order.name();
    if (!place.translation.isZero(0))
        node.values["translation"] = toValue(place.translation);
    if (!place.rotation.vec().isZero(0))
        node.values["rotation"] = toValue(toAngles(place.rotation, order));
    if (place.scale != Vector3::Ones())
        node.values["scale"] = toValue(place.scale);
}

void makeCamera(Node &node, const Field &camera)
{
    node.type = "camera";
    if (const Field box = camera["orthographic"]; camera["type"].json() == "orthographic") {
        node.values["projection"] = QString("orthographic");
        node.values["height"] = std::clamp(2 * std::abs(box["ymag"].number()), 1e-4, 1e6);
    } else {
        node.values["fov"] = std::clamp(toDegrees(camera["perspective"]["yfov"].number()), 0.1, 179.0);
    }
}

/// The range that a point light is given, in metres.
constexpr double lightRange = 4;

/// Under pi lux a matt surface shows its own colour. A point light, in candelas, gives half of that at its range.
double strengthOf(const Field &light)
{
    const double lux = std::clamp(light["intensity"].numberOr(1), 0.0, 1e30) / std::numbers::pi;
    return light["type"].json() == "directional" ? lux : 2 * lux / (lightRange * lightRange);
}

/// Programs disagree by a thousand times on the units of light, so lights that would blind are dimmed together.
double exposureOf(const Document &document)
{
    constexpr double blinding = 8;
    double strongest = 0;
    for (int index = 0; index < document.count("lights"); ++index)
        strongest = std::max(strongest, strengthOf(document.item("lights", index)));
    return strongest > blinding ? 1.5 / strongest : 1;
}

void makeLight(Node &node, const Field &light, double exposure)
{
    node.type = "light";
    node.values["strength"] = exposure * strengthOf(light);
    const Vector3 color = numbersOr(light["color"], Vector3::Ones()).cwiseMax(0).cwiseMin(1);
    node.values["color"] = toValue(assets::toSrgb(color.cast<float>()).cast<double>());
    if (light["type"].json() != "directional")
        node.values["light"] = QString("point");
    if (light["type"].json() == "spot") {
        const auto angle = [&](const char *name, double usual) {
            return light["spot"][name] ? light["spot"][name].number() : usual;
        };
        const double outer = std::max(1e-3, angle("outerConeAngle", std::numbers::pi / 4));
        node.values["light"] = QString("spot");
        node.values["cone"] = std::clamp(2 * toDegrees(outer), 1.0, 160.0);
        node.values["softness"] = std::clamp(1 - angle("innerConeAngle", 0) / outer, 0.0, 1.0);
    }
}

void setWeights(Node &node, const Document &document, const Field &given)
{
    const Field weights = given["weights"] ? given["weights"] : document.item("meshes", given["mesh"])["weights"];
    const std::vector<double> numbers = weights ? weights.numbers() : std::vector<double>();
    const QStringList &names = node.origin.mesh()->morphNames;
    for (int at = 0; at < std::min(names.size(), static_cast<qsizetype>(numbers.size())); ++at) {
        if (numbers[at] != 0)
            node.values[morphKey(names[at])] = std::clamp(numbers[at], -1e6, 1e6);
    }
}

} // namespace

Import::Import(const assets::ModelPtr &model) : hierarchy(Document{model->package})
{
    const Document document{model->package};
    const std::vector<Movement> movements = movementsOf(*model);
    const std::vector<bool> isJoint = findJoints(document, hierarchy, movements);
    const std::map<int, VrmBone> bones = vrmBones(document);
    const double exposure = exposureOf(document);
    for (int index = 0; index < std::ssize(model->nodes); ++index) {
        const assets::Model::Node &own = model->nodes[index];
        const Field given = document.item("nodes", index);
        const QString name = given["name"].json().toString();
        Node &node = nodes.emplace_back(
            Node{.id = NodeId(own.key), .name = name.trimmed().isEmpty() ? own.key : name, .origin = {model, index}});
        node.parent = NodeId(own.parent < 0 ? QString() : model->nodes[own.parent].key);
        if (isJoint[index])
            node.type = "joint";
        else if (given["camera"])
            makeCamera(node, document.item("cameras", given["camera"]));
        else if (const Field light = given["extensions"][lightsExtension]["light"])
            makeLight(node, document.item("lights", light), exposure);
        else if (own.mesh)
            node.type = "model";
        setPlace(node, hierarchy.nodes[index], movements[index]);
        if (own.mesh)
            setWeights(node, document, given);
        if (isJoint[index] || movements[index].hasTracks || (own.mesh && !own.mesh->morphNames.isEmpty()))
            node.values["bind"] = own.key;
        if (bones.contains(index) && !bones.at(index).part.isEmpty())
            node.values["part"] = bones.at(index).part;
        if (own.parent < 0 && !hierarchy.nodes[index].isShown)
            node.values["visible"] = false;
    }
}

} // namespace marey::io::gltf
