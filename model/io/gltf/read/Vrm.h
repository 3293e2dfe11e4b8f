#pragma once

#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// Whether it is VRM 0.x or 1.0.
bool isVrm(const Document &document);

inline const QString vrmAnimationExtension = QStringLiteral("VRMC_vrm_animation");

/// Our names of the parts, by VRM's. The thumb's joints are named one further out in 0.x than in 1.0.
QHash<QString, QString> partsOfVrm(bool hasUpperChest, bool isVersion1);

struct VrmBone {
    /// As the file spells it: "leftUpperArm".
    QString name;
    /// As a joint's `part` property does; empty for an eye or the jaw.
    QString part;
};

/// A VRM's or a VRM animation's own map of its body, by node. Throws a Failure on bad input.
std::map<int, VrmBone> vrmBones(const Document &document);

} // namespace marey::io::gltf
