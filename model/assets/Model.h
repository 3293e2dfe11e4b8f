#pragma once

#include "model/animation/Clip.h"
#include "model/assets/Mesh.h"
#include "model/base/Shared.h"
#include "model/kinematics/Math.h"

#include <QJsonObject>

#include <map>
#include <optional>

namespace marey::assets {

/// A glTF file with all that it names inside it, and none of it compressed.
struct Package {
    bool operator==(const Package &) const = default;

    /// "nodes", "accessors" and the other lists that indices point into.
    std::map<QString, std::vector<QJsonObject>> lists;
    /// Its other members.
    QJsonObject rest;
    /// Its one buffer.
    QByteArray binary;
};

struct Skin {
    struct Joint {
        /// Among the model's nodes.
        int node = 0;
        /// From the mesh's axes to the joint's, in the pose in which they were bound.
        kinematics::Transform inverseBind = kinematics::Transform::Identity();
    };

    std::vector<Joint> joints;
};

/// One imported file: the unit in which assets are shared, saved and written back. It keeps the file whole beside what
/// is decoded from it, because an extension that Marey does not know may point into any of its lists.
struct Model {
    struct Node {
        /// Unique in the model. It is the `bind` key of the scene's node, by which clips and skins find that.
        QString key;
        int parent = -1;
        /// Its translation and rotation in the file.
        std::pair<kinematics::Vector3, kinematics::Quaternion> savedPose{kinematics::Vector3::Zero(),
                                                                         kinematics::Quaternion::Identity()};
        /// Either may be null.
        MeshPtr mesh;
        std::shared_ptr<const Skin> skin;
        /// For a joint, its translation and rotation in the pose in which its skin was bound.
        std::optional<std::pair<kinematics::Vector3, kinematics::Quaternion>> bindPose;
    };

    bool operator==(const Model &other) const { return package == other.package; }

    /// Its file's, without the extension.
    QString name;
    Package package;
    /// By the package's node.
    std::vector<Node> nodes;
    /// By its animation. A scene's clips share their keys with these until they are changed.
    std::vector<animation::Clip> clips;
};
using ModelPtr = Shared<Model>;

/// What a scene's node was in the model that it came from.
struct Origin {
    /// The node that holds all the others has no place in the file.
    static constexpr int whole = -1;

    explicit operator bool() const { return static_cast<bool>(model); }
    bool isWhole() const { return model && index == whole; }
    /// Null for the whole, and with no model.
    const Model::Node *node() const { return model && index != whole ? &model->nodes[index] : nullptr; }
    const Mesh *mesh() const { return node() ? node()->mesh.get() : nullptr; }
    bool operator==(const Origin &) const = default;

    ModelPtr model;
    int index = whole;
};

} // namespace marey::assets
