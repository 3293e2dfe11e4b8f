#include "model/io/acclaim/Acclaim.h"

#include "model/io/Failure.h"
#include "model/io/acclaim/Convert.h"

#include <QDir>

namespace marey::io::acclaim {

using namespace scene;

namespace {

QString stem(const QString &path)
{
    return QFileInfo(path).completeBaseName();
}

/// The whole name, then ever less of it: "subject_a_01", "subject_a", "subject".
QStringList namesToTry(QString name)
{
    QStringList names{name};
    while (name.contains('_')) {
        name.truncate(name.lastIndexOf('_'));
        names << name;
    }
    return names;
}

template <typename T>
Result<T> afterWarnings(Warnings earlier, Result<T> result)
{
    earlier.insert(earlier.end(), result.warnings().begin(), result.warnings().end());
    return result ? Result<T>(std::move(*result), earlier) : Result<T>(result.error(), earlier);
}

} // namespace

Result<QString> findSkeleton(const QString &amcPath)
{
    const QDir folder = QFileInfo(amcPath).dir();
    const QStringList files = folder.entryList({"*.asf"}, QDir::Files, QDir::Name);
    const QStringList names = namesToTry(stem(amcPath));
    for (const QString &name : names) {
        for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
            for (const QString &file : files) {
                if (stem(file).compare(name, sensitivity) == 0)
                    return folder.filePath(file);
            }
        }
    }
    const QString missing = QString("there is no %1.asf beside it").arg(names.join(".asf or "));
    if (files.size() == 1) {
        const Diagnostic guess{QString("%1, so the folder's only skeleton, %2, is used").arg(missing, files[0]),
                               amcPath};
        return {folder.filePath(files[0]), {guess}};
    }
    const QString others =
        files.isEmpty() ? QString() : QString(", and %1 other ASF files could be meant").arg(files.size());
    return Diagnostic{
        QString("the skeleton is missing: %1%2; put it there, or name it with --skeleton").arg(missing, others),
        amcPath};
}

Result<Scene> readMotion(const Source &amc, const Catalog & /*catalog*/, const ReadOptions &options, Progress &progress)
{
    const Result<QString> path = options.skeleton.isEmpty() ? findSkeleton(amc.path) : options.skeleton;
    if (!path)
        return path.error();
    const Result<Source> asf = loadSource(*path);
    return afterWarnings(path.warnings(), asf ? readPair(*asf, amc, options, progress) : asf.error());
}

Result<Scene> readPair(const Source &asf, const Source &amc, const ReadOptions &options, Progress &progress)
{
    const Result<Skeleton> skeleton = inFile(parseAsf(asf.bytes), asf.path);
    if (!skeleton)
        return {skeleton.error(), skeleton.warnings()};
    const QString asfName = QFileInfo(asf.path).fileName();
    Result<Motion> motion =
        afterWarnings(skeleton.warnings(), inFile(parseAmc(amc.bytes, *skeleton, asfName, progress), amc.path));
    if (!motion)
        return {motion.error(), motion.warnings()};
    return afterWarnings(motion.warnings(),
                         inFile(toScene(*skeleton, std::move(*motion), stem(amc.path), options), asf.path));
}

Result<Scene> readSkeleton(const Source &asf, const Catalog & /*catalog*/, const ReadOptions &options,
                           Progress & /*progress*/)
{
    const Result<Skeleton> skeleton = parseAsf(asf.bytes);
    if (!skeleton)
        return {skeleton.error(), skeleton.warnings()};
    return afterWarnings(skeleton.warnings(), toScene(*skeleton, std::nullopt, stem(asf.path), options));
}

} // namespace marey::io::acclaim
