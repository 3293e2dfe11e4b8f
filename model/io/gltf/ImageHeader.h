#pragma once

#include <QByteArrayView>
#include <QString>

#include <array>

/// What an image's first bytes say. Decoding is the renderer's, since the commands do not load Qt's image library.
namespace marey::io::gltf {

/// Empty unless it is PNG, JPEG, WebP or KTX2.
QString mimeTypeOf(QByteArrayView image);
/// Its width and height in pixels; zeros unless it is PNG, JPEG or WebP and has its whole header.
std::array<qint64, 2> pixelsOf(QByteArrayView image);

} // namespace marey::io::gltf
