#pragma once

#include "model/assets/Mesh.h"
#include "model/base/Result.h"
#include "model/io/fbx/write/Sheet.h"

namespace marey::io::fbx {

/// Writes meshes, with their materials, textures and deformers.
class Geometries
{
public:
    struct Cluster {
        Id joint;
        QString name;
        /// The joint in the world as it was bound, where the mesh had no transform.
        kinematics::Transform link;
    };

    /// Both must outlive it.
    Geometries(Sheet &sheet, Warnings &warnings) : m_sheet(sheet), m_warnings(warnings) {}

    /// Gives the model the mesh, moved by `place`. There is a weight for each morph, and a cluster for each joint of
    /// its skin. Returns the morphs' channels.
    std::vector<Id> add(Id model, const QString &name, const assets::Mesh &mesh, const kinematics::Transform &place,
                        std::span<const double> weights, std::span<const Cluster> clusters);

private:
    Id materialOf(const assets::Material &material);
    Id textureOf(const assets::Image &image);
    void addSkin(Id geometry, const QString &name, const assets::Mesh &mesh, std::span<const Cluster> clusters);
    std::vector<Id> addShapes(Id geometry, const QString &name, const assets::Mesh &mesh,
                              const kinematics::Matrix3 &place, std::span<const double> weights);

    Sheet &m_sheet;
    Warnings &m_warnings;
    /// Of materials and images.
    std::map<const void *, Id> m_written;
};

} // namespace marey::io::fbx
