#pragma once

#include "model/io/gltf/Asset.h"
#include "model/io/gltf/Poses.h"
#include "model/io/gltf/Rest.h"
#include "model/io/gltf/Track.h"

namespace marey::io::gltf {

/// Adds the scene's nodes to an asset, under the same indices, and records their motion frame by frame.
class Animation
{
public:
    /// Joints stand in their rest pose and all else as in `first`. `meshes` are by node. All but those two must outlive
    /// this.
    Animation(Asset &asset, const Poses &poses, const Rest &rest, const eval::Frame &first,
              const std::map<int, int> &meshes);

    void record(const eval::Frame &frame);
    /// Adds what was recorded to the asset, unless nothing left its rest.
    void finish(Warnings &warnings);

private:
    struct Channel {
        /// In the asset.
        int node = 0;
        Track track;
    };

    /// A mesh whose size is on a node of its own.
    struct Shape {
        int node = 0;
        int sizeSlot = 0;
    };

    void addShape(const eval::Frame &first, int node, int mesh);
    Track::Value checked(const Eigen::Vector4d &value, int node) const;
    std::string closeAndName(Warnings &warnings);

    Asset &m_asset;
    const Poses &m_poses;
    const scene::Scene &m_scene;
    /// Three for each of the scene's nodes, then one for each shape.
    std::vector<Channel> m_channels;
    std::vector<Shape> m_shapes;
    int m_frames = 0;
};

} // namespace marey::io::gltf
