#include "model/io/gltf/Compression.h"

#include "model/io/Limits.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace marey::io::gltf {

namespace {

/// No data packs so well, so a greater count is refused before room is made for it.
constexpr qint64 bestMeshoptRatio = 1024;

void undoFilter(const Field &filter, QByteArray &bytes, std::size_t count, std::size_t stride)
{
    const QString name = filter ? filter.text() : "NONE";
    if (name == u"OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    else if (name == u"QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    else if (name == u"EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    else if (name != u"NONE")
        filter.fail("is not a filter for elements of this size");
}

Eigen::MatrixXf valuesOf(const draco::Mesh &mesh, draco::PointAttribute &attribute, bool isNormalised)
{
    attribute.set_normalized(isNormalised);
    const int width = std::clamp<int>(attribute.num_components(), 1, 4);
    Eigen::MatrixXf values = Eigen::MatrixXf::Zero(width, mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        if (attribute.mapped_index(point).value() < attribute.size())
            attribute.ConvertValue(attribute.mapped_index(point), static_cast<std::int8_t>(width),
                                   values.col(point.value()).data());
    }
    return values;
}

/// Quantising leaves directions and weights a little off their unit, and joints whose weights have become zero.
int addAttribute(Document &document, const QString &name, const std::map<QString, Eigen::MatrixXf> &all)
{
    Eigen::MatrixXf values = all.at(name);
    const Eigen::Index width = values.rows();
    if (name.startsWith(u"JOINTS_") && width == 4) {
        const auto weights = all.find("WEIGHTS_" + name.section('_', 1));
        const bool hasWeights = weights != all.end() && weights->second.rows() == width;
        std::vector<std::uint16_t> joints(values.size());
        for (Eigen::Index at = 0; at < values.size(); ++at) {
            if (values(at) >= 0 && values(at) < 65536 && (!hasWeights || weights->second(at) != 0))
                joints[at] = static_cast<std::uint16_t>(values(at));
        }
        return document.addJoints(joints);
    }
    for (auto value : values.colwise()) {
        if ((name == u"NORMAL" || name == u"TANGENT") && width >= 3)
            value.head(3).normalize();
        if (name == u"TANGENT" && width == 4)
            value[3] = value[3] < 0 ? -1 : 1;
        if (name == u"WEIGHTS_0" && std::abs(value.sum() - 1) < 0.02F)
            value /= value.sum();
    }
    return document.addFloats(values, Use::Vertices, name == u"POSITION");
}

QJsonObject expanded(Document &document, const Field &primitive)
{
    const Field extension = primitive["extensions"][dracoExtension];
    QJsonObject made = primitive.json().toObject();
    if (!extension)
        return made;
    const QByteArrayView packed = document.bytesOf(document.item("bufferViews", extension["bufferView"]));
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok() || decoded.value()->num_faces() == 0 || decoded.value()->num_points() == 0)
        extension.fail("this Draco mesh is damaged, and cannot be decoded");
    draco::Mesh &mesh = *decoded.value();
    if (mesh.num_points() > maxVertices)
        extension.fail(tooMany(maxVertices, "vertices"));

    std::map<QString, Eigen::MatrixXf> attributes;
    for (const auto &[name, id] : Members(extension["attributes"]).all()) {
        const int attribute = mesh.GetAttributeIdByUniqueId(id.integer(0, std::numeric_limits<int>::max()));
        if (attribute < 0)
            id.fail("the Draco mesh has no such attribute");
        const bool isNormalised =
            document.item("accessors", primitive["attributes"][name]).json()[u"normalized"].toBool();
        attributes[name] = valuesOf(mesh, *mesh.attribute(attribute), isNormalised);
    }
    for (const auto &[name, values] : attributes)
        setWithin(made, "attributes", name, addAttribute(document, name, attributes));
    std::vector<std::uint32_t> corners;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh.face(face))
            corners.push_back(corner.value());
    }
    made["indices"] = document.addIndices(corners);
    made.remove(u"mode");
    return made;
}

} // namespace

QByteArray expandMeshopt(const Field &extension, QByteArrayView packed)
{
    const qint64 count = extension["count"].integer(1, maxGlbBytes);
    const qint64 stride = extension["byteStride"].integer(1, 256);
    const QString mode = extension["mode"].text();
    const bool holdsIndices = stride == 2 || stride == 4;
    int (*decode)(void *, std::size_t, std::size_t, const unsigned char *, std::size_t) = nullptr;
    if (mode == u"ATTRIBUTES" && stride % 4 == 0)
        decode = meshopt_decodeVertexBuffer;
    else if (mode == u"TRIANGLES" && holdsIndices && count % 3 == 0)
        decode = meshopt_decodeIndexBuffer;
    else if (mode == u"INDICES" && holdsIndices)
        decode = meshopt_decodeIndexSequence;
    if (!decode)
        extension["mode"].fail("is not a mode for this count and stride");
    if (count * stride > std::min(bestMeshoptRatio * packed.size(), maxGlbBytes))
        extension["count"].fail("is more than its data can hold");
    QByteArray bytes(count * stride, '\0');
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char *>(packed.data()), packed.size()) != 0)
        extension.fail("this meshopt data is damaged, and cannot be decoded");
    undoFilter(extension["filter"], bytes, count, stride);
    return bytes;
}

void expandDraco(Document &document)
{
    for (int index = 0; index < document.count("meshes"); ++index) {
        QJsonArray primitives;
        for (const Field &primitive : document.item("meshes", index)["primitives"].items())
            primitives.append(expanded(document, primitive));
        document["meshes"][index]["primitives"] = primitives;
    }
}

} // namespace marey::io::gltf
