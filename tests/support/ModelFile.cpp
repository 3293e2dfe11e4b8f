#include "tests/support/ModelFile.h"

#include <QBuffer>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>

#include <numbers>

namespace marey::test {

namespace {

QJsonValue withValueAt(const QJsonValue &holder, const QStringList &path, const QJsonValue &value)
{
    if (path.isEmpty())
        return value;
    if (path[0] != "-" && !holder.isArray()) {
        QJsonObject members = holder.toObject();
        members.insert(path[0], withValueAt(members.value(path[0]), path.mid(1), value));
        return members;
    }
    QJsonArray items = holder.toArray();
    const qsizetype at = path[0] == "-" ? items.size() : path[0].toInt();
    const QJsonValue item = withValueAt(at < items.size() ? items.takeAt(at) : QJsonValue(), path.mid(1), value);
    if (!item.isUndefined())
        items.insert(at, item);
    return items;
}

} // namespace

ModelFile &ModelFile::set(const QString &path, const QByteArray &value)
{
    const QJsonDocument parsed = QJsonDocument::fromJson('[' + value + ']');
    if (parsed.isNull())
        qFatal("This is not JSON: %s", value.constData());
    json = withValueAt(json, path.split('/'), parsed[0]).toObject();
    return *this;
}

QByteArray ModelFile::addView(const QByteArray &bytes)
{
    set("bufferViews/-", QString(R"({"buffer": 0, "byteOffset": %1, "byteLength": %2})")
                             .arg(m_buffer.size())
                             .arg(bytes.size())
                             .toUtf8());
    m_buffer += bytes + QByteArray(-bytes.size() & 3, '\0');
    return QByteArray::number(json["bufferViews"].toArray().size() - 1);
}

QByteArray ModelFile::addAccessor(const QByteArray &bytes, int component, const QByteArray &type, qsizetype numbers)
{
    const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    set("accessors/-", QString(R"({"bufferView": %1, "componentType": %2, "type": "%3", "count": %4})")
                           .arg(QString(addView(bytes)))
                           .arg(component)
                           .arg(QString(type))
                           .arg(numbers / width)
                           .toUtf8());
    return QByteArray::number(json["accessors"].toArray().size() - 1);
}

ModelFile ModelFile::arm()
{
    ModelFile file;
    file.json = QJsonDocument::fromJson(R"({
        "asset": {"version": "2.0", "copyright": "its maker"}, "scene": 0, "scenes": [{"nodes": [0, 3, 4, 5]}],
        "extensionsUsed": ["KHR_lights_punctual"],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 2}]}},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.3}}],
        "materials": [{"name": "cloth", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0}}],
        "nodes": [{"name": "Armature", "scale": [0.01, 0.01, 0.01], "children": [1]},
                  {"name": "shoulder", "translation": [0, 100, 0], "children": [2]},
                  {"name": "elbow", "translation": [100, 0, 0], "rotation": [0, 0, 0.70710678, 0.70710678]},
                  {"name": "sleeve", "mesh": 0, "skin": 0},
                  {"name": "eye", "camera": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 6, 1]},
                  {"name": "sun", "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [{"material": 0}], "extras": {"targetNames": ["bulge"]}}],
        "animations": [{"name": "bend"}, {"name": "hop"}, {}]})")
                    .object();
    const auto bound = [&](const QByteArray &accessor, const QByteArray &least, const QByteArray &most) {
        file.set("accessors/" + accessor + "/min", least).set("accessors/" + accessor + "/max", most);
        return accessor;
    };
    const QString primitive = "meshes/0/primitives/0/";
    const auto attribute = [&](const char *name, const QByteArray &accessor) {
        file.set(primitive + "attributes/" + name, accessor);
    };
    attribute("POSITION",
              bound(file.add<float>({0, 0.9F, 0, 0, 1.1F, 0, 1, 0.9F, 0, 1, 1.1F, 0, 2, 0.9F, 0, 2, 1.1F, 0}, "VEC3"),
                    "[0, 0.9, 0]", "[2, 1.1, 0]"));
    attribute("TEXCOORD_0", file.add<float>({0, 1, 0, 0, 0.5, 1, 0.5, 0, 1, 1, 1, 0}, "VEC2"));
    attribute("JOINTS_0", file.add(std::vector<quint8>(24), "VEC4"));
    attribute("WEIGHTS_0",
              file.add<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4"));
    attribute("JOINTS_1",
              file.add<quint8>({0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4"));
    attribute("WEIGHTS_1",
              file.add<float>({0, 0, 0, 0, 0, 0, 0, 0, 0.5, 0, 0, 0, 0.5, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4"));
    file.set(primitive + "indices", file.add<quint16>({0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5}, "SCALAR"));
    file.set("skins/0/inverseBindMatrices",
             file.add<float>({100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0,    -100, 0, 1,
                              100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, -100, -100, 0, 1},
                             "MAT4"));

    const std::array<float, 3> raise{0, 0.5, 0};
    const QByteArray place = file.addView("\5");
    const QByteArray value = file.addView({reinterpret_cast<const char *>(raise.data()), sizeof raise});
    file.set(primitive + "targets/-/POSITION", QByteArray::number(file.json["accessors"].toArray().size()));
    file.set(
        "accessors/-",
        R"({"componentType": 5126, "type": "VEC3", "count": 6, "min": [0, 0, 0], "max": [0, 0.5, 0], "sparse": {"count": 1, "indices": {"componentType": 5121, "bufferView": )" +
            place + R"(}, "values": {"bufferView": )" + value + "}}}");

    const auto key = [&](int clip, int node, const char *path, const char *how, const std::vector<float> &times,
                         const QByteArray &output) {
        const QString animation = QString("animations/%1/").arg(clip);
        const qsizetype sampler = std::as_const(file.json)["animations"][clip]["samplers"].toArray().size();
        const QByteArray input = bound(file.add(times, "SCALAR"), "[0]", '[' + QByteArray::number(times.back()) + ']');
        file.set(animation + "samplers/-",
                 R"({"input": )" + input + R"(, "output": )" + output + R"(, "interpolation": ")" + how + "\"}");
        file.set(animation + "channels/-", QString(R"({"sampler": %1, "target": {"node": %2, "path": "%3"}})")
                                               .arg(sampler)
                                               .arg(node)
                                               .arg(path)
                                               .toUtf8());
    };
    constexpr float half = std::numbers::sqrt2_v<float> / 2;
    key(0, 2, "rotation", "LINEAR", {0, 1}, file.add<float>({0, 0, 0, 1, 0, 0, half, half}, "VEC4"));
    key(0, 3, "weights", "LINEAR", {0, 1}, file.add<float>({0, 1}, "SCALAR"));
    key(1, 1, "translation", "STEP", {0, 0.5, 1}, file.add<float>({0, 100, 0, 0, 200, 0, 0, 200, 0}, "VEC3"));
    key(2, 1, "translation", "CUBICSPLINE", {0, 2},
        file.add<float>({0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 100, 100, 0, 0, 0}, "VEC3"));
    return file;
}

ModelFile &ModelFile::withMap(const QString &member, const QByteArray &image)
{
    const QByteArray index = QByteArray::number(json["images"].toArray().size());
    set("images/-", R"({"mimeType": "image/png", "bufferView": )" + addView(image) + '}');
    set("samplers", R"([{"magFilter": 9728}])");
    set("textures/-", R"({"sampler": 0, "source": )" + index + '}');
    return set("materials/0/" + member + "/index", index);
}

QByteArray ModelFile::bytes() const
{
    ModelFile whole = *this;
    if (!json.contains("buffers"))
        whole.set("buffers/-", R"({"byteLength": )" + QByteArray::number(m_buffer.size()) +
                                   R"(, "uri": "data:application/octet-stream;base64,)" + m_buffer.toBase64() + "\"}");
    return QJsonDocument(whole.json).toJson(QJsonDocument::Compact);
}

QByteArray pngOf(const std::vector<unsigned> &pixels)
{
    QBuffer buffer;
    QImage(reinterpret_cast<const uchar *>(pixels.data()), static_cast<int>(pixels.size()), 1, QImage::Format_ARGB32)
        .save(&buffer, "png");
    return buffer.data();
}

} // namespace marey::test
