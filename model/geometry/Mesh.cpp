#include "model/geometry/Mesh.h"

namespace marey::geometry {

std::vector<std::array<std::uint32_t, 3>> Mesh::triangles() const
{
    std::vector<std::array<std::uint32_t, 3>> all;
    std::size_t stripStart = 0;
    for (std::size_t at = 0; at < strips.size(); ++at) {
        if (strips[at] == restart)
            stripStart = at + 1;
        if (at < stripStart + 2)
            continue;
        std::array corners{strips[at - 2], strips[at - 1], strips[at]};
        if ((at - stripStart) % 2 == 1)
            std::swap(corners[0], corners[1]);
        const Eigen::Vector3f one = vertices[corners[1]].position - vertices[corners[0]].position;
        const Eigen::Vector3f other = vertices[corners[2]].position - vertices[corners[0]].position;
        if (one.cross(other).norm() > 1e-6F * std::max(one.squaredNorm(), other.squaredNorm()))
            all.push_back(corners);
    }
    return all;
}

} // namespace marey::geometry
