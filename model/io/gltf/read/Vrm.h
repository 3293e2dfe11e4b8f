#pragma once

#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// Whether it is VRM 0.x or 1.0.
bool isVrm(const Document &document);

struct VrmBone {
    /// As the file spells it: "leftUpperArm".
    QString name;
    /// As a joint's `part` property does; empty for an eye or the jaw.
    QString part;
};

/// A VRM's own map of its body, by node. Throws a Failure on bad input.
std::map<int, VrmBone> vrmBones(const Document &document);

} // namespace marey::io::gltf
