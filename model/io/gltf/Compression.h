#pragma once

#include "model/io/gltf/Document.h"

/// Draco and meshopt. Both throw a Failure on bad input.
namespace marey::io::gltf {

inline const QString meshoptExtension = QStringLiteral("EXT_meshopt_compression");
inline const QString dracoExtension = QStringLiteral("KHR_draco_mesh_compression");

/// A buffer view's bytes, from its extension and the bytes that that points to.
QByteArray expandMeshopt(const Field &extension, QByteArrayView packed);
/// Gives each compressed primitive plain accessors, and leaves its extension for the caller to remove.
void expandDraco(Document &document);

} // namespace marey::io::gltf
