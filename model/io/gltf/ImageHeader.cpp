#include "model/io/gltf/ImageHeader.h"

#include <QtEndian>

namespace marey::io::gltf {

namespace {

std::array<qint64, 2> pixelsOfJpeg(QByteArrayView image)
{
    const auto byteAt = [&](qsizetype at) { return static_cast<quint8>(image[at]); };
    const auto numberAt = [&](qsizetype at) { return qint64{qFromBigEndian<quint16>(image.data() + at)}; };
    for (qsizetype at = 2; at + 9 <= image.size();) {
        const quint8 marker = byteAt(at + 1);
        if (byteAt(at) != 0xff || marker == 0xff) {
            ++at;
            continue;
        }
        // The markers from C0 to CF start a frame, but for three that hold tables.
        if (marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
            return {numberAt(at + 7), numberAt(at + 5)};
        at += 2 + numberAt(at + 2);
    }
    return {};
}

std::array<qint64, 2> pixelsOfWebp(QByteArrayView image)
{
    const auto bits = [&](qsizetype at, int first, int count) {
        return qint64{qFromLittleEndian<quint32>(image.data() + at)} >> first & ((1 << count) - 1);
    };
    if (image[15] == 'X')
        return {bits(24, 0, 24) + 1, bits(26, 8, 24) + 1};
    if (image[15] == 'L')
        return {bits(21, 0, 14) + 1, bits(21, 14, 14) + 1};
    return {bits(26, 0, 14), bits(26, 16, 14)};
}

} // namespace

QString mimeTypeOf(QByteArrayView image)
{
    if (image.startsWith("\x89PNG"))
        return "image/png";
    if (image.startsWith("\xff\xd8\xff"))
        return "image/jpeg";
    if (image.size() > 12 && image.startsWith("RIFF") && image.sliced(8).startsWith("WEBP"))
        return "image/webp";
    return image.startsWith("\xabKTX 20") ? "image/ktx2" : "";
}

std::array<qint64, 2> pixelsOf(QByteArrayView image)
{
    const QString type = image.size() < 30 ? QString() : mimeTypeOf(image);
    if (type == u"image/png")
        return {qFromBigEndian<quint32>(image.data() + 16), qFromBigEndian<quint32>(image.data() + 20)};
    if (type == u"image/jpeg")
        return pixelsOfJpeg(image);
    return type == u"image/webp" ? pixelsOfWebp(image) : std::array<qint64, 2>();
}

} // namespace marey::io::gltf
