#include "model/io/gltf/read/Vrm.h"

namespace marey::io::gltf {

QHash<QString, QString> partsOfVrm(bool hasUpperChest, bool isVersion1)
{
    QHash<QString, QString> parts{
        {"hips", "hips"},        {"spine", "spine"}, {"chest", hasUpperChest ? "spine 2" : "chest"},
        {"upperChest", "chest"}, {"neck", "neck"},   {"head", "head"}};
    const QHash<QString, QString> limbs{{"Shoulder", "clavicle"}, {"UpperArm", "upper arm"}, {"LowerArm", "forearm"},
                                        {"Hand", "hand"},         {"UpperLeg", "thigh"},     {"LowerLeg", "knee"},
                                        {"Foot", "ankle"},        {"Toes", "ball"}};
    for (const QString &side : QStringList{"left", "right"}) {
        for (auto limb = limbs.begin(); limb != limbs.end(); ++limb)
            parts[side + limb.key()] = side + ' ' + limb.value();
        for (const QString &finger : QStringList{"Thumb", "Index", "Middle", "Ring", "Little"}) {
            const bool startsInPalm = isVersion1 && finger == u"Thumb";
            const QStringList joints{startsInPalm ? "Metacarpal" : "Proximal",
                                     startsInPalm ? "Proximal" : "Intermediate", "Distal"};
            for (int at = 0; at < joints.size(); ++at)
                parts[side + finger + joints[at]] = QString("%1 %2 %3").arg(side, finger.toLower()).arg(at + 1);
        }
    }
    return parts;
}

bool isVrm(const Document &document)
{
    const Field extensions = document.member("extensions");
    return extensions["VRM"] || extensions["VRMC_vrm"];
}

std::map<int, VrmBone> vrmBones(const Document &document)
{
    const Field extensions = document.member("extensions");
    const Field newer =
        (extensions["VRMC_vrm"] ? extensions["VRMC_vrm"] : extensions[vrmAnimationExtension])["humanoid"]["humanBones"];
    std::map<QString, int> nodes;
    const auto add = [&](const QString &name, const Field &node) {
        if (node && node.json() != -1)
            nodes[name] = document.indexIn("nodes", node);
    };
    if (newer) {
        for (const auto &[name, bone] : Members(newer).all())
            add(name, bone["node"]);
    } else {
        for (const Field &bone : extensions["VRM"]["humanoid"]["humanBones"].itemsIfAny())
            add(bone["bone"].text(), bone["node"]);
    }
    const QHash<QString, QString> parts = partsOfVrm(nodes.contains("upperChest"), static_cast<bool>(newer));
    std::map<int, VrmBone> bones;
    for (const auto &[name, node] : nodes)
        bones[node] = {name, parts.value(name)};
    return bones;
}

} // namespace marey::io::gltf
