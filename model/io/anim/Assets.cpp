#include "model/io/anim/Assets.h"

#include "model/io/Companion.h"
#include "model/io/Failure.h"
#include "model/io/UniqueNames.h"
#include "model/io/anim/JsonText.h"
#include "model/io/gltf/Container.h"
#include "model/io/gltf/Gltf.h"
#include "model/io/gltf/read/Import.h"

#include <QBuffer>

namespace marey::io::anim {

namespace {

assets::ModelPtr takeModel(Members &members, const Assets &assets)
{
    const std::optional<Field> id = assets.empty() ? std::nullopt : members.take("asset");
    if (id && !assets.contains(id->identifier()))
        id->fail(QString("the asset \"%1\" does not exist").arg(id->identifier()));
    return id ? assets.at(id->identifier()) : assets::ModelPtr();
}

} // namespace

QByteArray bytesOfAsset(const Field &item, const char *inlined, const QString &path)
{
    if (const Field file = item["file"]) {
        const Result<QByteArray> bytes = loadCompanion(path, file.text());
        if (!bytes)
            file.fail(bytes.error().cause);
        return *bytes;
    }
    const auto decoded =
        QByteArray::fromBase64Encoding(item[inlined].text().toLatin1(), QByteArray::AbortOnBase64DecodingErrors);
    if (!decoded)
        item[inlined].fail("this is not base64 text");
    return *decoded;
}

Assets takeAssets(Members &members, const QString &path, Progress &progress, Warnings &warnings)
{
    const QJsonValue first = members.rest()[u"assets"][0];
    if (!first[u"glb"].isString() && !first[u"file"].toString().endsWith(u".glb"))
        return {};
    Assets assets;
    for (const Field &item : members.require("assets").items()) {
        const QString id = item["id"].identifier();
        if (assets.contains(id))
            item.fail(QString("the id \"%1\" is used twice").arg(id));
        const Source source{{}, bytesOfAsset(item, "glb", path)};
        // Whatever is amiss with a model was said when it was imported.
        Warnings repeated;
        try {
            assets[id] = gltf::readModel(source, id, progress, item["file"] ? warnings : repeated);
            const gltf::Import checked(assets[id]);
        } catch (Failure &failure) {
            QString &place = failure.diagnostic.place;
            place = place.isEmpty() ? item.path() : item.path() + '.' + place;
            failure.diagnostic.line = 0;
            throw;
        }
    }
    return assets;
}

assets::Origin takeOrigin(Members &members, const Assets &assets)
{
    const assets::ModelPtr model = takeModel(members, assets);
    const std::optional<Field> index = model ? members.take("assetNode") : std::nullopt;
    return {model, index ? index->integer(0, static_cast<int>(model->nodes.size()) - 1) : assets::Origin::whole};
}

const scene::Clip *takeOriginalClip(Members &members, const Assets &assets)
{
    const assets::ModelPtr model = takeModel(members, assets);
    return model ? &model->clips[members.require("assetClip").integer(0, static_cast<int>(model->clips.size()) - 1)]
                 : nullptr;
}

AssetTable::AssetTable(const scene::Scene &scene)
{
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const assets::ModelPtr &model = scene.node(index).origin.model;
        if (!model || m_places.contains(model.get()))
            continue;
        const auto place = static_cast<int>(std::ranges::find(m_models, model) - m_models.begin());
        m_places[model.get()] = place;
        if (place == m_ids.size()) {
            m_models.push_back(model);
            m_ids << model->name;
        }
    }
    m_ids = uniqueNames(m_ids, '-');
}

std::optional<std::pair<QString, int>> AssetTable::originalOf(const scene::Clip &clip) const
{
    for (const assets::ModelPtr &model : m_models) {
        const auto same = std::ranges::find_if(model->clips, [&](const scene::Clip &own) { return own.movesAs(clip); });
        if (same != model->clips.end())
            return std::pair(idOf(model), static_cast<int>(same - model->clips.begin()));
    }
    return std::nullopt;
}

QByteArrayList AssetTable::lines(const AssetFiles &fileOf) const
{
    QByteArrayList all;
    for (const assets::ModelPtr &model : m_models) {
        ObjectText object;
        object.add("id", jsonText(idOf(model)));
        if (fileOf) {
            const Result<QString> file = fileOf(model);
            if (!file)
                throw Failure(file.error());
            object.add("file", jsonText(*file));
        } else {
            QBuffer glb;
            glb.open(QIODevice::WriteOnly);
            if (const Result<> written = gltf::writeGlb(model->package, glb); !written)
                throw Failure(written.error());
            object.add("glb", '"' + glb.data().toBase64() + '"');
        }
        all << object.text();
    }
    return all;
}

} // namespace marey::io::anim
