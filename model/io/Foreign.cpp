#include "model/io/Foreign.h"

#include "model/io/numpy/Numpy.h"

#include <QFileInfo>
#include <QStringDecoder>

namespace marey::io {

std::optional<Diagnostic> recogniseForeign(const QString &path, const QByteArray &bytes)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (QStringList{"pkl", "pickle", "pt", "pth"}.contains(suffix))
        return numpy::adviceOnPickle(path);
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    const QString head = QString(decoder(bytes.left(2048))).trimmed();
    if ((head.startsWith('<') && head.contains("<COLLADA")) || suffix == "dae")
        return Diagnostic{"this is a Collada file, which Marey does not read; open it in Blender with File > Import > "
                          "Collada, and choose File > Export > glTF 2.0 (.glb)",
                          path};
    const bool isFbx = head.startsWith("Kaydara FBX Binary") || head.startsWith("; FBX") ||
                       head.startsWith("FBXHeaderExtension:") ||
                       (head.startsWith(';') && head.contains("FBXHeaderExtension:"));
    return isFbx && suffix != "fbx" ? std::optional(Diagnostic{"this is an FBX file; give it the extension .fbx", path})
                                    : std::nullopt;
}

} // namespace marey::io
