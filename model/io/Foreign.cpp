#include "model/io/Foreign.h"

#include <QFileInfo>
#include <QStringDecoder>

namespace marey::io {

std::optional<Diagnostic> recogniseForeign(const QString &path, const QByteArray &bytes)
{
    const auto advice = [&](const QString &what, const QString &menu) {
        return Diagnostic{QString("this is %1 file, which Marey does not read; to turn it into BVH, open it in "
                                  "Blender with File > Import > %2, select the armature, and choose File > "
                                  "Export > Motion Capture (.bvh)")
                              .arg(what, menu),
                          path};
    };
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString head = QString(decoder(bytes.left(2048))).trimmed();
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (head.startsWith("; FBX") || head.startsWith("FBXHeaderExtension:") ||
        (head.startsWith(';') && head.contains("FBXHeaderExtension:"))) {
        Diagnostic message = advice("an ASCII FBX", "FBX");
        message.cause += ". Blender reads only binary FBX, so first save it as that, or run "
                         "\"assimp export IN.fbx OUT.fbx -ffbx\"";
        return message;
    }
    if (head.startsWith("Kaydara FBX Binary"))
        return advice("an FBX", "FBX");
    if ((head.startsWith('<') && head.contains("<COLLADA")) || suffix == "dae")
        return advice("a Collada", "Collada");
    return suffix == "fbx" ? std::optional(advice("an FBX", "FBX")) : std::nullopt;
}

} // namespace marey::io
