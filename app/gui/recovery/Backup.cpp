#include "app/gui/recovery/Backup.h"

#include "model/io/Files.h"
#include "model/io/Text.h"
#include "model/io/anim/Anim.h"
#include "model/io/gltf/Container.h"

#include <QDir>
#include <QJsonDocument>
#include <QUuid>

namespace marey::gui {

using namespace scene;

namespace {

/// False if it is another's. One that only cannot be written, as on a full disk, is not.
bool claim(QLockFile &lock)
{
    // A lock that names no holder, as after a power cut, would otherwise hide its backup for ever.
    if (!lock.isLocked() && !lock.getLockInfo(nullptr, nullptr, nullptr))
        lock.removeStaleLockFile();
    return lock.isLocked() || lock.tryLock() || lock.error() != QLockFile::LockFailedError;
}

} // namespace

Backup::Backup(const QString &recoveryFolder)
    : Backup(recoveryFolder, QUuid::createUuid().toString(QUuid::WithoutBraces))
{}

Backup::Backup(const QString &recoveryFolder, const QString &name)
    : m_folder(recoveryFolder + '/' + name), m_lock(m_folder + ".lock")
{
    // It is held for as long as a document has unsaved changes, so its age says nothing about its holder.
    m_lock.setStaleLockTime(0);
}

std::vector<std::shared_ptr<Backup>> Backup::takeAbandoned(const QString &recoveryFolder)
{
    std::vector<std::shared_ptr<Backup>> found;
    if (recoveryFolder.isEmpty())
        return found;
    for (const QString &name : QDir(recoveryFolder).entryList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks)) {
        auto backup = std::make_shared<Backup>(recoveryFolder, name);
        if (QUuid::fromString(name).isNull() || !claim(backup->m_lock))
            continue;
        if (QFileInfo::exists(backup->scenePath()))
            found.push_back(std::move(backup));
        else
            backup->remove();
    }
    std::ranges::sort(found, std::greater(), [](const auto &backup) { return backup->time().toMSecsSinceEpoch(); });
    return found;
}

Result<> Backup::write(const Scene &scene, const Catalog &catalog, const Origin &origin, Progress &progress)
{
    // The lock comes before the folder, which would otherwise look abandoned.
    const bool isLocked = m_lock.isLocked() || (QDir().mkpath(QFileInfo(m_folder).path()) && m_lock.tryLock());
    if (!isLocked || !QDir().mkpath(m_folder))
        return Diagnostic{"cannot write: the disk is full, or the folder is read-only or cannot be made"};
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

    // At no moment may a scene lack an origin, or have the stamp of a save that is newer than itself.
    Result<> written = QFileInfo::exists(originPath()) ? Result<>() : writeOrigin(origin);
    const auto writeScene = [&](QIODevice &file) {
        return io::anim::writeApart(
            scene, catalog, [this](const io::Asset &asset) { return store(asset); }, file, progress);
    };
    if (written)
        written = io::writeAtomically(scenePath(), writeScene);
    return written && origin != this->origin() ? writeOrigin(origin) : written;
}

Result<QString> Backup::store(const io::Asset &asset)
{
    const auto *model = std::get_if<assets::ModelPtr>(&asset);
    const auto known = std::ranges::find(m_assets, asset, &std::pair<io::Asset, QString>::first);
    if (known != m_assets.end() && QFileInfo::exists(m_folder + '/' + known->second))
        return known->second;
    // No name comes twice, since the last copy may still need a file from before a recovery.
    const QString name = known != m_assets.end()
                             ? known->second
                             : QUuid::createUuid().toString(QUuid::WithoutBraces) + (model ? ".glb" : ".sound");
    const Result<> written = io::writeAtomically(m_folder + '/' + name, [&](QIODevice &file) {
        if (model)
            return io::gltf::writeGlb((*model)->package, file);
        QByteArray bytes = *std::get<Shared<QByteArray>>(asset);
        return io::flush(bytes, file);
    });
    if (!written)
        return written.error();
    if (known == m_assets.end())
        m_assets.emplace_back(asset, name);
    return name;
}

void Backup::remove()
{
    if (!claim(m_lock))
        return;
    QFile::remove(scenePath());
    QDir(m_folder).removeRecursively();
    m_lock.unlock();
}

Origin Backup::origin() const
{
    QFile file(originPath());
    const QJsonObject about =
        QJsonDocument::fromJson(file.open(QFile::ReadOnly) ? file.readAll() : QByteArray()).object();
    return {about["title"].toString(QObject::tr("Untitled")),
            about["path"].toString(),
            {about["size"].toInteger(-1), about["modified"].toInteger()}};
}

Result<> Backup::writeOrigin(const Origin &origin) const
{
    const QJsonObject about{{"title", origin.title},
                            {"path", origin.filePath},
                            {"size", origin.stamp.size},
                            {"modified", origin.stamp.modified}};
    QByteArray text = QJsonDocument(about).toJson();
    return io::writeAtomically(originPath(), [&text](QIODevice &file) { return io::flush(text, file); });
}

} // namespace marey::gui
