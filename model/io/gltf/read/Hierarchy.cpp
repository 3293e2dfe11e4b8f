#include "model/io/gltf/read/Hierarchy.h"

#include "model/io/Limits.h"
#include "model/io/gltf/read/Materials.h"

namespace marey::io::gltf {

using namespace kinematics;

namespace {

/// Beyond it, a number does not fit the floats that glTF has elsewhere.
Eigen::VectorXd boundedOr(const Field &list, const Eigen::VectorXd &absent)
{
    Eigen::VectorXd numbers = numbersOr(list, absent);
    if (numbers.cwiseAbs().maxCoeff() > 1e30)
        list.fail("holds a number that is out of all range");
    return numbers;
}

Hierarchy::Placed placeOf(const Field &node)
{
    const bool hasParts = node["translation"] || node["rotation"] || node["scale"];
    if (const Field matrix = node["matrix"]; matrix && !hasParts)
        return decomposed(Transform(Eigen::Matrix4d(boundedOr(matrix, Eigen::VectorXd::Zero(16)).reshaped(4, 4))));
    const Eigen::Vector4d rotation = boundedOr(node["rotation"], Quaternion::Identity().coeffs());
    return {.translation = boundedOr(node["translation"], Vector3::Zero()),
            .rotation =
                std::isnormal(rotation.squaredNorm()) ? Quaternion(rotation.normalized()) : Quaternion::Identity(),
            .scale = boundedOr(node["scale"], Vector3::Ones())};
}

} // namespace

Hierarchy::Placed decomposed(const Transform &matrix)
{
    Hierarchy::Placed made{.translation = matrix.translation(), .scale = matrix.linear().colwise().norm()};
    made.scale.x() *= matrix.linear().determinant() < 0 ? -1 : 1;
    Matrix3 axes = matrix.linear() * made.scale.cwiseInverse().asDiagonal();
    for (int axis = 0; axis < 3; ++axis) {
        if (made.scale[axis] == 0)
            axes.col(axis) = axes.col((axis + 1) % 3).cross(axes.col((axis + 2) % 3));
    }
    if (axes.allFinite())
        made.rotation = Quaternion(axes).normalized();
    return made;
}

Hierarchy::Hierarchy(const Document &document)
{
    const int count = document.count("nodes");
    for (int index = 0; index < count; ++index)
        nodes.push_back(placeOf(document.item("nodes", index)));
    std::vector<std::vector<int>> children(count);
    for (int index = 0; index < count; ++index) {
        for (const Field &item : document.item("nodes", index)["children"].itemsIfAny()) {
            const int child = children[index].emplace_back(document.indexIn("nodes", item));
            if (const int other = std::exchange(nodes[child].parent, index); other >= 0)
                item.fail(QString("nodes[%1] is already a child of nodes[%2]").arg(child).arg(other));
        }
    }

    std::vector<int> depths(count);
    const auto addTree = [&](int root, bool isShown) {
        for (std::vector<int> waiting(nodes[root].parent < 0 && depths[root] == 0 ? 1 : 0, root); !waiting.empty();) {
            const int index = order.emplace_back(waiting.back());
            waiting.pop_back();
            Placed &node = nodes[index];
            depths[index] = 1 + (node.parent < 0 ? 0 : depths[node.parent]);
            if (depths[index] >= maxDepth)
                document.item("nodes", index).fail(tooMany(maxDepth - 1, "levels of nodes"));
            node.world = node.parent < 0 ? node.local() : nodes[node.parent].world * node.local();
            node.isShown = isShown;
            waiting.insert(waiting.end(), children[index].rbegin(), children[index].rend());
        }
    };
    if (document.count("scenes") > 0) {
        for (const Field &root : document.item("scenes", document.shownScene())["nodes"].itemsIfAny())
            addTree(document.indexIn("nodes", root), true);
    }
    const bool showsAll = order.empty();
    for (int index = 0; index < count; ++index)
        addTree(index, showsAll);
    if (const auto missed = std::ranges::find(depths, 0); missed != depths.end())
        document.item("nodes", static_cast<int>(missed - depths.begin())).fail("its parents form a cycle");
}

} // namespace marey::io::gltf
