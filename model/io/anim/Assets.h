#pragma once

#include "model/io/Field.h"
#include "model/io/Format.h"

/// The models that a scene's nodes came from. All of it throws a Failure on bad input.
namespace marey::io::anim {

/// By id.
using Assets = std::map<QString, assets::ModelPtr>;

/// The bytes of an asset that has a "file" beside the scene at `path`, or else base64 text in the member `inlined`.
QByteArray bytesOfAsset(const Field &item, const char *inlined, const QString &path);

/// Takes the member "assets". Version 1 kept any member that it did not know, so one that holds no models is left.
Assets takeAssets(Members &members, const QString &path, Progress &progress, Warnings &warnings);
/// Takes a node's "asset" and "assetNode".
assets::Origin takeOrigin(Members &members, const Assets &assets);

/// Takes a clip's "asset" and "assetClip". Null if it has neither.
const scene::Clip *takeOriginalClip(Members &members, const Assets &assets);

/// Each model of a scene once, under an id.
class AssetTable
{
public:
    explicit AssetTable(const scene::Scene &scene);

    bool isEmpty() const { return m_models.empty(); }
    QString idOf(const assets::ModelPtr &model) const { return m_ids[m_places.at(model.get())]; }
    /// The id of a model that has this clip's keys, and the index of its clip.
    std::optional<std::pair<QString, int>> originalOf(const scene::Clip &clip) const;
    /// A JSON object for each, on one line. It names the model's file if `fileOf` is set, and otherwise holds it.
    QByteArrayList lines(const AssetFiles &fileOf) const;

private:
    std::vector<assets::ModelPtr> m_models;
    QStringList m_ids;
    std::map<const assets::Model *, int> m_places;
};

} // namespace marey::io::anim
