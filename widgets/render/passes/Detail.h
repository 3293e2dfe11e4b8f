#pragma once

#include "model/geometry/Mesh.h"

#include <map>

namespace marey::render {

/// Coarser stand-ins for meshes, made by leaving out rows and columns of their grids.
class Details
{
public:
    /// The coarsest that strays from the mesh by no more than `error`, in the mesh's own units. It may be the mesh.
    const geometry::MeshPtr &within(const geometry::MeshPtr &mesh, float error);
    /// Forgets the meshes that have not been asked for since the last call.
    void sweep();

private:
    struct Level {
        geometry::MeshPtr mesh;
        float error = 0;
    };

    struct Entry {
        /// Ever coarser, and made only as far as they have been needed.
        std::vector<Level> levels;
        bool isComplete = false;
        bool isUsed = false;
    };

    std::map<geometry::MeshPtr, Entry> m_entries;
};

} // namespace marey::render
