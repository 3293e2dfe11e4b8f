#include "model/scene/Biped.h"

namespace marey::scene {

namespace {

constexpr Vec3 ivory{0.88, 0.84, 0.76};
constexpr Vec3 teal{0.13, 0.56, 0.62};
constexpr Vec3 slate{0.27, 0.32, 0.42};
constexpr Vec3 amber{0.95, 0.56, 0.2};
constexpr Vec3 ink{0.12, 0.14, 0.18};

/// A joint, or an ellipsoid that fleshes one out. One whose name has a `*` is on the left, and is mirrored.
struct Piece {
    const char *name;
    const char *parent;
    Vec3 place;
    Vec3 color;
    /// Zero for an ellipsoid.
    double radius;
    /// A joint's tip, or an ellipsoid's radii.
    Vec3 extent{};
    const char *part = nullptr;
};

// The joints have the names that other programs look for in a BVH file.
constexpr Piece pieces[] = {
    {"Hips", "", {0, 0.975, 0}, slate, 0.07, {}, "hips"},
    {"Spine", "Hips", {0, 0.08, -0.005}, teal, 0.088, {}, "spine"},
    {"Spine1", "Spine", {0, 0.11, 0}, teal, 0.09},
    {"Spine2", "Spine1", {0, 0.12, -0.005}, teal, 0.055, {}, "chest"},
    {"Neck", "Spine2", {0, 0.19, -0.005}, ivory, 0.04, {}, "neck"},
    {"Head", "Neck", {0, 0.085, 0.015}, ivory, 0.04, {0, 0.145, 0}, "head"},
    {"*Shoulder", "Spine2", {0.03, 0.145, 0}, teal, 0.052},
    {"*Arm", "*Shoulder", {0.148, -0.03, 0}, teal, 0.043, {}, "upper arm"},
    {"*ForeArm", "*Arm", {0, -0.295, 0}, ivory, 0.032, {}, "forearm"},
    {"*Hand", "*ForeArm", {0, -0.255, 0}, ivory, 0.014, {0, -0.14, 0}, "hand"},
    {"*UpLeg", "Hips", {0.085, -0.055, 0}, slate, 0.058, {}, "thigh"},
    {"*Leg", "*UpLeg", {0, -0.425, 0}, slate, 0.041, {}, "knee"},
    {"*Foot", "*Leg", {0, -0.415, 0}, amber, 0.006, {}, "ankle"},
    {"*ToeBase", "*Foot", {0, -0.074, 0.13}, amber, 0.006, {0, 0, 0.065}, "ball"},
    {"Pelvis", "Hips", {0, -0.005, -0.005}, slate, 0, {0.152, 0.115, 0.108}},
    {"Waist", "Spine1", {0, 0, 0.003}, teal, 0, {0.128, 0.17, 0.096}},
    {"Ribs", "Spine2", {0, 0.025, 0.008}, teal, 0, {0.16, 0.165, 0.11}},
    {"Skull", "Head", {0, 0.075, 0.012}, ivory, 0, {0.082, 0.115, 0.098}},
    {"*Eye", "Head", {0.031, 0.088, 0.098}, ink, 0, {0.01, 0.014, 0.008}},
    {"*Palm", "*Hand", {0, -0.085, 0}, ivory, 0, {0.02, 0.08, 0.042}},
    {"*Thigh", "*UpLeg", {0, -0.15, 0.003}, slate, 0, {0.074, 0.26, 0.08}},
    {"*Calf", "*Leg", {0, -0.14, -0.008}, slate, 0, {0.051, 0.19, 0.056}},
    {"*Shoe", "*Foot", {0, -0.042, 0.04}, amber, 0, {0.046, 0.039, 0.115}},
    {"*Cap", "*ToeBase", {0, 0.017, 0.005}, amber, 0, {0.043, 0.023, 0.066}},
};

/// With no id or parent.
Node nodeOf(const Piece &piece, const QString &side)
{
    Node node{.name = QString(piece.name).replace('*', side), .type = piece.radius > 0 ? "joint" : "mesh"};
    const double x = side == u"Right" && piece.place[0] != 0 ? -piece.place[0] : piece.place[0];
    node.values = {{"translation", Vec3{x, piece.place[1], piece.place[2]}}, {"color", piece.color}};
    if (piece.radius == 0) {
        node.values.insert({{"shape", QString("sphere")}, {"size", piece.extent}});
        return node;
    }
    node.values.insert({{"radius", piece.radius}, {"bind", node.name}});
    if (piece.extent != Vec3{})
        node.values["tip"] = piece.extent;
    if (piece.part)
        node.values["part"] = (side.toLower() + ' ' + piece.part).trimmed();
    return node;
}

} // namespace

std::vector<Node> bipedFor(const NodeId &walker, QSet<NodeId> &taken)
{
    std::vector<Node> nodes;
    QHash<QString, NodeId> ids{{QString(), walker}};
    for (const Piece &piece : pieces) {
        for (const QString &side : piece.name[0] == '*' ? QStringList{"Left", "Right"} : QStringList{QString()}) {
            Node &node = nodes.emplace_back(nodeOf(piece, side));
            node.parent = ids.value(QString(piece.parent).replace('*', side));
            for (node.id = NodeId(node.name); taken.contains(node.id);)
                node.id = NodeId(walker.text() + '/' + node.id.text());
            taken << node.id;
            ids.insert(node.name, node.id);
        }
    }
    return nodes;
}

std::vector<Node> mannequinFor(const NodeId &id, const Proportions &proportions, QSet<NodeId> &taken)
{
    std::vector<Node> nodes = bipedFor(id, taken);
    std::erase_if(nodes, std::not_fn(isJoint));
    const double size = (2 * proportions.legs + proportions.trunk) / 3;
    for (Node &joint : nodes) {
        const auto isOneOf = [&](std::initializer_list<QStringView> ends) {
            return std::ranges::any_of(ends, [&](QStringView end) { return joint.name.endsWith(end); });
        };
        const double length = isOneOf({u"Hips", u"Leg", u"Foot", u"ToeBase"}) ? proportions.legs
                              : isOneOf({u"ForeArm", u"Hand"})                ? proportions.arms
                                                                              : proportions.trunk;
        for (const char *key : {"translation", "tip"}) {
            if (auto *place = joint.values.contains(key) ? &std::get<Vec3>(joint.values[key]) : nullptr)
                *place = {(*place)[0] * proportions.width, (*place)[1] * length, (*place)[2] * size};
        }
        joint.values["radius"] = std::get<double>(joint.values["radius"]) * size * proportions.girth;
        joint.values.erase("color");
        // Its arms hang clear of its body.
        if (joint.name == u"LeftArm" || joint.name == u"RightArm")
            joint.values["rotation"] = Vec3{0, 0, joint.name == u"LeftArm" ? 15.0 : -15.0};
    }
    nodes.insert(nodes.begin(), {.id = id,
                                 .name = id.text(),
                                 .type = "character",
                                 .values = {{"show.mannequin", true},
                                            {"mannequin.girth", proportions.girth},
                                            {"mannequin.head", proportions.head}}});
    return nodes;
}

} // namespace marey::scene
