#pragma once

#include "model/assets/Material.h"
#include "model/base/Result.h"
#include "model/io/fbx/read/Objects.h"

#include <map>

namespace marey::io::fbx {

/// Turns a file's Phong and Lambert materials into Marey's, each once.
class Materials
{
public:
    /// Textures are looked for beside the file at `path`. The others must outlive it.
    Materials(const Objects &objects, QString path, Warnings &warnings);

    /// By the model's slot. There is always one.
    std::vector<assets::MaterialPtr> of(const Object &model);

private:
    assets::Material read(const Object &given);
    /// Null, with a warning, if it cannot be shown.
    assets::ImagePtr imageOf(const Object &texture);
    Result<QByteArray> bytesOf(const Object &texture, const QString &name) const;

    QString m_path;
    Warnings &m_warnings;
    /// By file name, since only one of those that share a file holds it.
    std::map<QString, const Record *> m_embedded;
    std::map<QString, assets::ImagePtr> m_images;
    std::map<const Object *, assets::MaterialPtr> m_materials;
};

} // namespace marey::io::fbx
