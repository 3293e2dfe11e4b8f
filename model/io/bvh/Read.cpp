#include "model/io/Failure.h"
#include "model/io/Text.h"
#include "model/io/bvh/Bvh.h"
#include "model/io/bvh/Convert.h"
#include "model/io/bvh/Parse.h"

#include <QFileInfo>

namespace marey::io::bvh {

using namespace scene;

Result<Scene> read(const Source &source, const Catalog & /*catalog*/, const ReadOptions &options, Progress &progress)
{
    return catching<Scene>([&](Warnings &warnings) {
        const QByteArray text = decodeText(source.bytes);
        Cursor cursor(viewOf(text));
        Take take{.joints = parseHierarchy(cursor, warnings)};
        take.motion = parseMotion(cursor, take.joints, options.sourceFps, warnings, progress);
        return toScene(take, QFileInfo(source.path).completeBaseName(), options);
    });
}

} // namespace marey::io::bvh
