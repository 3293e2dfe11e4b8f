#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/bvh/Convert.h"
#include "model/io/bvh/Parse.h"

#include <QFileInfo>

namespace marey::io::bvh {

using namespace scene;

Result<Scene> read(Source source, const Catalog & /*catalog*/, const ReadOptions &options, Progress &progress)
{
    return catching<Scene>([&](Warnings &warnings) {
        const QString name = QFileInfo(source.path).completeBaseName();
        QByteArray text = decodeText(std::move(source), warnings).utf8;
        // Text copied from a web page is indented with no-break spaces.
        if (text.contains('\xC2'))
            text.replace("\u00A0", " ");
        Cursor cursor(viewOf(text));
        Take take{.joints = parseHierarchy(cursor, warnings)};
        take.motion = parseMotion(cursor, text, take.joints, options.sourceFps, warnings, progress);
        return toScene(std::move(take), name, options);
    });
}

} // namespace marey::io::bvh
