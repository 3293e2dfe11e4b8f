#pragma once

#include "model/io/gltf/write/Animation.h"
#include "model/io/gltf/write/Originals.h"

namespace marey::io::gltf {

/// The scene's nodes in the document. Those of a model keep their places and all that has not been changed; the node
/// that holds a model, and a constraint, are left out unless they move. Places that no node claims are emptied.
class Tree
{
public:
    /// `shapes` has a mesh for some nodes.
    Tree(Document &document, const Originals &originals, const eval::CompiledScene &compiled, const Nodes &nodes,
         const std::map<int, int> &shapes, std::span<const Animation> animations);

    /// For a node of the scene, or one of the further nodes that follow them in a pose. Negative if it is left out.
    int indexOf(int node) const { return m_indices[node]; }
    QJsonObject &jsonOf(int node) { return m_document["nodes"][m_indices[node]]; }
    /// Adds one that the scene does not have, below one of the document's, or with a negative parent at the top.
    int add(const QJsonObject &node, int parent);

private:
    QJsonObject describe(int node, bool isMoved) const;
    void setPlace(QJsonObject &json, int node, const QString &name) const;
    void link();

    Document &m_document;
    const Originals &m_originals;
    const eval::CompiledScene &m_compiled;
    const Nodes &m_nodes;
    std::vector<int> m_indices;
};

} // namespace marey::io::gltf
