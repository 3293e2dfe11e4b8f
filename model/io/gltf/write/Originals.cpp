#include "model/io/gltf/write/Originals.h"

#include "model/io/gltf/read/Vrm.h"

namespace marey::io::gltf {

using namespace scene;

namespace {

/// How much it has to lose by being numbered anew.
int tiesOf(const assets::ModelPtr &model)
{
    const Document document{{.rest = model->package.rest}};
    return isVrm(document) ? 2 : std::ranges::all_of(document.extensionsUsed(), isPortable) ? 0 : 1;
}

} // namespace

Originals::Originals(const eval::CompiledScene &compiled, Warnings &warnings) : m_compiled(compiled)
{
    const Scene &scene = compiled.scene();
    std::vector<assets::ModelPtr> models;
    for (int node = 0; node < scene.nodeCount(); ++node) {
        if (const assets::ModelPtr &model = originOf(node).model; model && m_indices.emplace(model.get(), 0).second)
            models.push_back(model);
    }
    std::ranges::stable_sort(models, std::greater(), tiesOf);
    for (const assets::ModelPtr &model : models) {
        m_indices[model.get()] = std::ranges::find(m_models, model, &Joined::model) - m_models.begin();
        if (m_indices[model.get()] < m_models.size())
            continue;
        Offsets offsets{{"nodes", 0}, {"animations", 0}};
        QStringList lost;
        if (m_models.empty())
            m_document = {model->package};
        else
            offsets = join(m_document, {model->package}, lost);
        if (!lost.isEmpty())
            warnings.push_back(
                {.cause =
                     "only one model of a file can keep its own extensions, so these are left out: " + lost.join(", "),
                 .place = model->name});
        m_models.push_back({model, Import(model), offsets});
    }
    m_claims.assign(m_document.count("nodes"), Scene::noNode);
    for (int node = scene.nodeCount() - 1; node >= 0; --node) {
        if (originOf(node).node())
            m_claims[firstPlaceOf(node)] = node;
    }
}

std::optional<int> Originals::placeOf(int node) const
{
    return m_claims[firstPlaceOf(node)] == node ? std::optional(firstPlaceOf(node)) : std::nullopt;
}

const QJsonObject &Originals::jsonOf(int node) const
{
    return m_document["nodes"][firstPlaceOf(node)];
}

bool Originals::isUnchanged(int node, const QStringList &keys) const
{
    const Node &now = m_compiled.scene().node(node);
    const Node &was = modelOf(node).import.nodes[now.origin.index];
    return std::ranges::all_of(keys, [&](const QString &key) {
        const PropertySpec *spec = m_compiled.node(node).kind->property(key);
        return key == u"name" ? now.name == was.name : !spec || now.value(*spec) == was.value(*spec);
    });
}

const Hierarchy::Placed &Originals::fileNodeOf(int node) const
{
    return modelOf(node).import.hierarchy.nodes[originOf(node).index];
}

bool Originals::isOffstage(int node) const
{
    return !fileNodeOf(node).isShown && !m_compiled.entries()[node].visible && &modelOf(node) == &m_models.front();
}

std::vector<std::pair<const Clip *, QJsonObject>> Originals::animationsOf(int character) const
{
    std::vector<std::pair<const Clip *, QJsonObject>> all;
    if (!originOf(character))
        return all;
    const Joined &joined = modelOf(character);
    all.reserve(joined.model->clips.size());
    for (const Clip &clip : joined.model->clips)
        all.emplace_back(&clip, m_document["animations"][joined.offsets.at("animations") + all.size()]);
    return all;
}

} // namespace marey::io::gltf
