#include "model/io/gltf/write/Meshes.h"

#include "model/io/gltf/ImageHeader.h"

namespace marey::io::gltf {

using assets::Material;

namespace {

int addOnce(Document &document, const QString &list, const QJsonObject &item)
{
    const Document::List &items = document[list];
    const auto same = std::ranges::find(items, item);
    return same == items.end() ? document.add(list, item) : static_cast<int>(same - items.begin());
}

QJsonObject addTexture(Document &document, QByteArrayView bytes)
{
    int image = 0;
    const auto holdsIt = [&](const Field &view) {
        return view && document.bytesOf(document.item("bufferViews", view)) == bytes;
    };
    while (image < document.count("images") && !holdsIt(document.item("images", image)["bufferView"]))
        ++image;
    if (image == document.count("images"))
        document.add("images", {{"bufferView", document.addView(bytes)}, {"mimeType", mimeTypeOf(bytes)}});
    return {{"index", addOnce(document, "textures", {{"source", image}})}};
}

} // namespace

QJsonObject addAttributes(Document &document, const assets::Surface &surface)
{
    const auto count = std::ssize(surface.vertices);
    const auto add = [&](int rows, const auto &valueOf, bool isBounded = false) {
        Eigen::MatrixXf elements(rows, count);
        for (Eigen::Index at = 0; at < count; ++at)
            std::ranges::copy(valueOf(at), elements.col(at).data());
        return document.addFloats(elements, Use::Vertices, isBounded);
    };
    QJsonObject attributes{{"POSITION", add(3, [&](auto at) { return surface.vertices[at].position; }, true)}};
    if (std::ranges::none_of(surface.vertices, [](const assets::Vertex &vertex) { return vertex.normal.isZero(0); }))
        attributes["NORMAL"] = add(3, [&](auto at) { return surface.vertices[at].normal; });
    if (!surface.coordinates[0].empty())
        attributes["TEXCOORD_0"] = add(2, [&](auto at) { return surface.coordinates[0][at]; });
    if (!surface.colors.empty())
        attributes["COLOR_0"] = add(4, [&](auto at) { return surface.colors[at]; });
    for (int first = 0; first < surface.influencesEach; first += 4) {
        std::vector<std::uint16_t> joints(4 * count);
        const auto weightsOf = [&](Eigen::Index at) {
            Eigen::Vector4f weights = Eigen::Vector4f::Zero();
            for (int place = 0; place < std::min(4, surface.influencesEach - first); ++place) {
                const assets::Influence &influence = surface.influences[at * surface.influencesEach + first + place];
                joints[4 * at + place] = static_cast<std::uint16_t>(influence.joint);
                weights[place] = influence.weight;
            }
            return weights;
        };
        attributes["WEIGHTS_" + QString::number(first / 4)] = add(4, weightsOf);
        attributes["JOINTS_" + QString::number(first / 4)] = document.addJoints(joints);
    }
    return attributes;
}

int addMaterial(Document &document, const Material &material)
{
    QJsonObject metal{{"baseColorFactor", jsonArray(material.baseColor)},
                      {"metallicFactor", material.metallic},
                      {"roughnessFactor", material.roughness}};
    QJsonObject made{{"name", material.name}};
    const std::array<const char *, Material::MapCount> names{"baseColorTexture", "metallicRoughnessTexture",
                                                             "normalTexture", "occlusionTexture", "emissiveTexture"};
    for (int map = 0; map < Material::MapCount; ++map) {
        if (const assets::ImagePtr &image = material.maps[map].image)
            (map <= Material::MetallicRoughness ? metal : made)
                .insert(names[map], addTexture(document, image->bytes()));
    }
    made["pbrMetallicRoughness"] = metal;
    const float strength = std::max(1.0F, material.emissive.maxCoeff());
    if (!material.emissive.isZero(0))
        made["emissiveFactor"] = jsonArray(Eigen::Vector3f(material.emissive / strength));
    if (strength > 1) {
        made["extensions"] =
            QJsonObject{{"KHR_materials_emissive_strength", QJsonObject{{"emissiveStrength", strength}}}};
        document.useExtension("KHR_materials_emissive_strength");
    }
    if (material.alpha != Material::Alpha::Opaque)
        made["alphaMode"] = material.alpha == Material::Alpha::Mask ? "MASK" : "BLEND";
    if (material.isDoubleSided)
        made["doubleSided"] = true;
    return addOnce(document, "materials", made);
}

int addMesh(Document &document, const assets::Mesh &mesh, const QString &name)
{
    QJsonArray primitives;
    for (const assets::Surface &surface : mesh.surfaces) {
        QJsonObject primitive{{"attributes", addAttributes(document, surface)}};
        QJsonArray targets;
        for (const assets::Morph &morph : surface.morphs) {
            Eigen::MatrixXf moves = Eigen::MatrixXf::Zero(3, std::ssize(surface.vertices));
            for (const auto &[vertex, by] : morph.moves)
                moves.col(vertex) = by.position;
            targets.append(QJsonObject{{"POSITION", document.addFloats(moves, Use::Vertices, true)}});
        }
        if (!targets.isEmpty())
            primitive["targets"] = targets;
        for (const auto &[corners, material] : surface.primitives) {
            primitive["indices"] = document.addIndices(corners);
            primitive["material"] = addMaterial(document, *material);
            primitives.append(primitive);
        }
    }
    QJsonObject made{{"name", name}, {"primitives", primitives}};
    if (!mesh.morphNames.isEmpty())
        made["extras"] = QJsonObject{{"targetNames", QJsonArray::fromStringList(mesh.morphNames)}};
    return document.add("meshes", made);
}

int addSkin(Document &document, const assets::Skin &skin)
{
    QJsonArray joints;
    Eigen::MatrixXf matrices(16, skin.joints.size());
    for (const auto &[node, inverseBind] : skin.joints) {
        matrices.col(joints.size()) = Eigen::Affine3d(inverseBind).matrix().cast<float>().reshaped();
        joints.append(node);
    }
    return document.add("skins", {{"joints", joints}, {"inverseBindMatrices", document.addFloats(matrices)}});
}

} // namespace marey::io::gltf
