#include "model/io/acclaim/Acclaim.h"

#include "model/io/Failure.h"
#include "model/io/acclaim/Convert.h"
#include "model/io/acclaim/SkeletonFinder.h"

#include <QFileInfo>

namespace marey::io::acclaim {

using namespace scene;

namespace {

QString stem(const QString &path)
{
    return QFileInfo(path).completeBaseName();
}

template <typename T>
Result<T> afterWarnings(Warnings earlier, Result<T> result)
{
    earlier.insert(earlier.end(), result.warnings().begin(), result.warnings().end());
    return result ? Result<T>(std::move(*result), earlier) : Result<T>(result.error(), earlier);
}

} // namespace

Result<Scene> readMotion(const Source &amc, const Catalog & /*catalog*/, const ReadOptions &options, Progress &progress)
{
    SkeletonFinder own;
    SkeletonFinder &finder = options.skeletons ? *options.skeletons : own;
    const Result<QString> path = options.skeleton.isEmpty() ? finder.skeletonOf(amc.path) : options.skeleton;
    if (!path)
        return path.error();
    const Result<Source> asf = loadSource(*path, options.encoding);
    return afterWarnings(path.warnings(), asf ? readPair(*asf, amc, options, progress) : asf.error());
}

Result<Scene> readPair(const Source &asf, const Source &amc, const ReadOptions &options, Progress &progress)
{
    const Result<Skeleton> skeleton = inFile(parseAsf(asf), asf.path);
    if (!skeleton)
        return {skeleton.error(), skeleton.warnings()};
    const QString asfName = QFileInfo(asf.path).fileName();
    Result<Motion> motion =
        afterWarnings(skeleton.warnings(), inFile(parseAmc(amc, *skeleton, asfName, progress), amc.path));
    if (!motion)
        return {motion.error(), motion.warnings()};
    return afterWarnings(motion.warnings(),
                         inFile(toScene(*skeleton, std::move(*motion), stem(amc.path), options), asf.path));
}

Result<Scene> readSkeleton(const Source &asf, const Catalog & /*catalog*/, const ReadOptions &options,
                           Progress & /*progress*/)
{
    const Result<Skeleton> skeleton = parseAsf(asf);
    if (!skeleton)
        return {skeleton.error(), skeleton.warnings()};
    return afterWarnings(skeleton.warnings(), toScene(*skeleton, std::nullopt, stem(asf.path), options));
}

} // namespace marey::io::acclaim
