#include "model/io/acclaim/SkeletonFinder.h"

#include <QDirIterator>
#include <QMultiHash>

#include <filesystem>

namespace marey::io::acclaim {

using namespace scene;

namespace {

/// The whole name, then ever less of it: "subject_a_01", "subject_a", "subject".
QStringList namesToTry(const QString &amc)
{
    QStringList names{QFileInfo(amc).completeBaseName()};
    while (names.back().contains('_'))
        names << names.back().left(names.back().lastIndexOf('_'));
    return names;
}

QString foldedStem(const QString &file)
{
    return QFileInfo(file).completeBaseName().toCaseFolded();
}

} // namespace

/// One listing. Files go by their names, without the folder.
class SkeletonFinder::Folder
{
public:
    explicit Folder(const QDir &dir);

    Result<QString> skeletonOf(const QString &amcPath);
    Neighbours neighboursOf(const QString &amcPath);

private:
    /// Where the folder's AMC files stand.
    struct Pairing {
        /// By the folded stem of an ASF, the motions that get it.
        QMultiHash<QString, QString> users;
        /// By a folded stem, the motions that looked for an ASF of that name in vain.
        QMultiHash<QString, QString> seekers;
        /// Those that found none by name.
        QStringList strays;
    };

    /// The ASF with this stem; empty if there is none that serves. `isOwn` says that the stem is the AMC's whole name.
    QString named(const QString &stem, bool isOwn);
    bool isReserved(const QString &asf);
    /// The ASF files that count when a motion has none by name.
    const QStringList &unreserved();
    const Pairing &pairing();

    QDir m_dir;
    QStringList m_motions;
    /// By folded stem.
    QHash<QString, QStringList> m_skeletons;
    QHash<QString, bool> m_reserved;
    std::optional<QStringList> m_unreserved;
    std::optional<Pairing> m_pairing;
};

SkeletonFinder::Folder::Folder(const QDir &dir) : m_dir(dir)
{
    for (QDirIterator entries(dir.path(), QDir::AllEntries | QDir::Hidden | QDir::System); entries.hasNext();) {
        const QString name = entries.nextFileInfo().fileName();
        if (name.endsWith(".amc", Qt::CaseInsensitive))
            m_motions << name;
        else if (name.endsWith(".asf", Qt::CaseInsensitive))
            m_skeletons[foldedStem(name)] << name;
    }
    for (QStringList &spellings : m_skeletons)
        spellings.sort();
}

QString SkeletonFinder::Folder::named(const QString &stem, bool isOwn)
{
    QStringList files = m_skeletons.value(stem.toCaseFolded());
    files.removeIf(
        [&](const QString &asf) { return !QFileInfo(m_dir.filePath(asf)).isFile() || (!isOwn && isReserved(asf)); });
    const auto exact = std::ranges::find_if(files, [&](const QString &asf) { return asf.startsWith(stem + '.'); });
    return exact == files.end() ? files.value(0) : *exact;
}

bool SkeletonFinder::Folder::isReserved(const QString &asf)
{
    if (!m_reserved.contains(asf)) {
        // An editor may have put a byte-order mark or a remark before it.
        constexpr qint64 headBytes = 1024;
        QFile file(m_dir.filePath(asf));
        m_reserved[asf] = file.open(QIODevice::ReadOnly) && file.read(headBytes).contains(reservedMark);
    }
    return m_reserved[asf];
}

const QStringList &SkeletonFinder::Folder::unreserved()
{
    if (m_unreserved)
        return *m_unreserved;
    m_unreserved.emplace();
    for (const QStringList &spellings : std::as_const(m_skeletons)) {
        for (const QString &asf : spellings) {
            // macOS leaves a hidden "._actor.asf" beside each file that it copies.
            if (!asf.startsWith('.') && QFileInfo(m_dir.filePath(asf)).isFile() && !isReserved(asf))
                *m_unreserved << asf;
        }
    }
    return *m_unreserved;
}

Result<QString> SkeletonFinder::Folder::skeletonOf(const QString &amcPath)
{
    const QDir shown = QFileInfo(amcPath).dir();
    const QStringList names = namesToTry(amcPath);
    QStringList absent;
    QString reserved;
    for (const QString &name : names) {
        if (const QString asf = named(name, name == names.front()); !asf.isEmpty())
            return shown.filePath(asf);
        if (const QString asf = named(name, true); asf.isEmpty())
            absent << name + ".asf";
        else
            reserved += QString(", and %1 says that it is only for the motion of the same name").arg(asf);
    }
    const QString missing = QString("there is no %1 beside it%2").arg(absent.join(" or "), reserved);
    const QStringList &files = unreserved();
    if (files.size() == 1) {
        const Diagnostic guess{QString("%1, so the folder's only skeleton, %2, is used").arg(missing, files[0]),
                               amcPath};
        return {shown.filePath(files[0]), {guess}};
    }
    QString others;
    if (!files.isEmpty())
        others = QString(", and %1 other ASF files could be meant").arg(files.size());
    else if (reserved.isEmpty() && std::ranges::any_of(m_reserved, std::identity()))
        others = ", and each ASF that is there says that it is only for the motion of the same name";
    return Diagnostic{
        QString("the skeleton is missing: %1%2; put it there, or name it with --skeleton").arg(missing, others),
        amcPath};
}

const SkeletonFinder::Folder::Pairing &SkeletonFinder::Folder::pairing()
{
    if (m_pairing)
        return *m_pairing;
    Pairing &pairing = m_pairing.emplace();
    for (const QString &amc : std::as_const(m_motions)) {
        const QStringList names = namesToTry(amc);
        const auto found = std::ranges::find_if(
            names, [&](const QString &name) { return !named(name, name == names.front()).isEmpty(); });
        for (auto name = names.begin(); name != found; ++name)
            pairing.seekers.insert(name->toCaseFolded(), amc);
        if (found != names.end()) {
            pairing.users.insert(found->toCaseFolded(), amc);
            continue;
        }
        pairing.strays << amc;
        if (unreserved().size() == 1)
            pairing.users.insert(foldedStem(unreserved().front()), amc);
    }
    return pairing;
}

Neighbours SkeletonFinder::Folder::neighboursOf(const QString &amcPath)
{
    const QString stem = foldedStem(amcPath);
    const auto isTwin = [&](const QString &amc) { return foldedStem(amc) == stem; };
    const auto isOther = [&](const QString &amc) {
        // Where the file system ignores letter case, another spelling is this very file.
        std::error_code absent;
        return amc != QFileInfo(amcPath).fileName() &&
               !(isTwin(amc) && std::filesystem::equivalent(QFileInfo(m_dir.filePath(amc)).filesystemFilePath(),
                                                            QFileInfo(amcPath).filesystemFilePath(), absent));
    };
    Neighbours neighbours;
    for (const QString &asf : m_skeletons.value(stem))
        neighbours.namesakes << QFileInfo(amcPath).dir().filePath(asf);
    // Another program may have written it since the listing.
    if (const QFileInfo own(ownSkeletonPath(amcPath)); neighbours.namesakes.isEmpty() && own.exists())
        neighbours.namesakes << own.filePath();
    for (const QString &amc : pairing().users.values(stem)) {
        if (isOther(amc))
            neighbours.sharer = amc;
    }
    for (const QString &amc : pairing().seekers.values(stem)) {
        if (!isOther(amc))
            continue;
        neighbours.mustReserve = true;
        if (isTwin(amc))
            neighbours.twin = amc;
    }
    if (std::ranges::any_of(pairing().strays, isOther) && unreserved().size() <= 1)
        neighbours.mustReserve = true;
    return neighbours;
}

SkeletonFinder::SkeletonFinder() = default;
SkeletonFinder::~SkeletonFinder() = default;

Result<QString> SkeletonFinder::skeletonOf(const QString &amcPath)
{
    const QMutexLocker lock(&m_mutex);
    return folderOf(amcPath).skeletonOf(amcPath);
}

Neighbours SkeletonFinder::neighboursOf(const QString &amcPath)
{
    const QMutexLocker lock(&m_mutex);
    return folderOf(amcPath).neighboursOf(amcPath);
}

SkeletonFinder::Folder &SkeletonFinder::folderOf(const QString &path)
{
    const QDir dir = QFileInfo(path).dir();
    std::unique_ptr<Folder> &folder = m_folders[dir.path()];
    if (!folder)
        folder = std::make_unique<Folder>(dir);
    return *folder;
}

QString ownSkeletonPath(const QString &amcPath)
{
    const QFileInfo amc(amcPath);
    return amc.dir().filePath(amc.completeBaseName() + ".asf");
}

} // namespace marey::io::acclaim
