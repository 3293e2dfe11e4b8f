#pragma once

#include "model/eval/CompiledScene.h"
#include "model/io/gltf/Links.h"
#include "model/io/gltf/read/Import.h"

namespace marey::io::gltf {

/// The models of a scene, joined into the document that an export starts from, so that only changes have to be written.
/// One of them keeps all its indices, and with them the extensions that Marey does not know.
class Originals
{
public:
    /// The scene must outlive it.
    Originals(const eval::CompiledScene &compiled, Warnings &warnings);

    const Document &document() const { return m_document; }
    bool isEmpty() const { return m_models.empty(); }

    /// The following are for a node of the scene that has a place in a model.
    /// Its index in the document. Of several copies of a node, only the first has that place.
    std::optional<int> placeOf(int node) const;
    const QJsonObject &jsonOf(int node) const;
    /// Whether these of its properties are as they were imported.
    bool isUnchanged(int node, const QStringList &keys) const;
    bool standsAsItCame(int node) const
    {
        return isUnchanged(node, {"translation", "rotation", "scale", "order", "frame", "joint"});
    }
    /// As the file had it.
    const Hierarchy::Placed &fileNodeOf(int node) const;
    /// It is hidden only by lying outside the scene that its file shows.
    bool isOffstage(int node) const;
    bool isOnShow(int node) const { return m_compiled.entries()[node].visible || isOffstage(node); }

    /// The scene's node that has this place in the document; Scene::noNode if none has.
    int nodeAt(int place) const { return m_claims[place]; }
    /// The animations that came with a character, each with its clip.
    std::vector<std::pair<const scene::Clip *, QJsonObject>> animationsOf(int character) const;

private:
    struct Joined {
        assets::ModelPtr model;
        Import import;
        Offsets offsets;
    };

    const assets::Origin &originOf(int node) const { return m_compiled.scene().node(node).origin; }
    const Joined &modelOf(int node) const { return m_models[m_indices.at(originOf(node).model.get())]; }
    int firstPlaceOf(int node) const { return modelOf(node).offsets.at("nodes") + originOf(node).index; }

    const eval::CompiledScene &m_compiled;
    Document m_document = Document::blank();
    std::vector<Joined> m_models;
    /// Equal models share one.
    std::map<const assets::Model *, std::size_t> m_indices;
    std::vector<int> m_claims;
};

} // namespace marey::io::gltf
