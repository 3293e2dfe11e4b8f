#pragma once

#include "model/assets/Model.h"
#include "model/io/gltf/Document.h"

/// From assets that were made by code, or read from another format, to a document's items. Each gives what it added.
namespace marey::io::gltf {

/// The accessors of a surface's vertices, without any morphs. It must have a vertex.
QJsonObject addAttributes(Document &document, const assets::Surface &surface);
/// Or an equal one that the document has. Of its maps, only the images are written.
int addMaterial(Document &document, const assets::Material &material);
/// It must have a triangle.
int addMesh(Document &document, const assets::Mesh &mesh, const QString &name);
/// Its joints are the document's nodes.
int addSkin(Document &document, const assets::Skin &skin);

} // namespace marey::io::gltf
