#pragma once

#include "app/gui/files/Origin.h"
#include "model/base/Progress.h"
#include "model/io/Format.h"
#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

#include <QLockFile>

#include <memory>

namespace marey::gui {

/// One document's autosaved copy: a folder with the scene and its origin. While the object lives, a lock beside that
/// folder keeps all others away, in this process or another. The copy outlives it unless it is removed.
/// One thread at a time may use it.
class Backup
{
public:
    /// A new one in `recoveryFolder`. Nothing is on the disk until it is written.
    explicit Backup(const QString &recoveryFolder);
    Backup(const QString &recoveryFolder, const QString &name);

    /// Takes those that no running Marey holds, newest first.
    static std::vector<std::shared_ptr<Backup>> takeAbandoned(const QString &recoveryFolder);

    /// A failure, a cancellation or a crash leaves the last copy whole.
    Result<> write(const scene::Scene &scene, const scene::Catalog &catalog, const Origin &origin, Progress &progress);
    void remove();

    /// An ordinary .anim file. Its models and its sound lie beside it, and each is written only once.
    QString scenePath() const { return m_folder + "/scene.anim"; }
    QDateTime time() const { return QFileInfo(scenePath()).lastModified(); }
    Origin origin() const;

private:
    QString originPath() const { return m_folder + "/origin.json"; }
    Result<> writeOrigin(const Origin &origin) const;
    /// Gives the name of its file.
    Result<QString> store(const io::Asset &asset);

    QString m_folder;
    std::vector<std::pair<io::Asset, QString>> m_assets;
    /// Stale only once its holder is known to be dead, which only the holder's own machine can tell.
    QLockFile m_lock;
};

} // namespace marey::gui
