#pragma once

#include "model/base/Result.h"

#include <QMutex>
#include <QStringList>

#include <map>
#include <memory>

namespace marey::io::acclaim {

/// Begins an ASF that only the AMC of the same name may find. Other programs take it for a comment.
inline constexpr QByteArrayView reservedMark = "# Only for the motion of the same name";

/// What writing an AMC's own ASF would mean to the other files in its folder.
struct Neighbours {
    /// The paths of whatever has that ASF's name now, in any letter case.
    QStringList namesakes;
    /// The name of another AMC that gets one of those as its skeleton; empty if none does.
    QString sharer;
    /// The name of another AMC that is spelled like this one but for letter case. No ASF can serve just one of the two.
    QString twin;
    /// Whether a new ASF needs reservedMark, because another AMC would take it or lose the folder's only one.
    bool mustReserve = false;
};

/// Pairs AMC files with the ASF files beside them, by name. It lists a folder once and does not see later changes, so
/// it is made for one job, such as a batch. Any number of threads may share it.
class SkeletonFinder
{
public:
    SkeletonFinder();
    ~SkeletonFinder();
    Q_DISABLE_COPY_MOVE(SkeletonFinder)

    /// The path of the ASF with the same name, else the same subject, else of the only one.
    Result<QString> skeletonOf(const QString &amcPath);
    /// The AMC need not exist.
    Neighbours neighboursOf(const QString &amcPath);

private:
    class Folder;

    Folder &folderOf(const QString &path);

    QMutex m_mutex;
    std::map<QString, std::unique_ptr<Folder>> m_folders;
};

/// Where the skeleton of a written AMC goes.
QString ownSkeletonPath(const QString &amcPath);

} // namespace marey::io::acclaim
