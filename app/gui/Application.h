#pragma once

#include "app/gui/RecentFiles.h"
#include "model/eval/Context.h"
#include "model/scene/Catalog.h"

#include <QPointer>

#include <optional>

namespace marey::gui {

class MainWindow;

/// The open main windows, one for each document.
class Application
{
public:
    /// Unsaved changes are autosaved in `recoveryFolder`, if there is one.
    explicit Application(const scene::Catalog &catalog, QString recoveryFolder = {})
        : m_catalog(catalog), m_recoveryFolder(std::move(recoveryFolder))
    {}
    ~Application();
    Q_DISABLE_COPY_MOVE(Application)

    const scene::Catalog &catalog() const { return m_catalog; }
    const QString &recoveryFolder() const { return m_recoveryFolder; }
    RecentFiles &recentFiles() { return m_recentFiles; }

    /// Shows a window with an empty document. It deletes itself when closed.
    /// Its document starts with what the context remembers.
    MainWindow &newWindow(const std::optional<eval::Context> &context = {});
    std::vector<MainWindow *> windows() const;
    /// Closes the windows, stopping at one that the user keeps open.
    void quit();

private:
    const scene::Catalog &m_catalog;
    QString m_recoveryFolder;
    RecentFiles m_recentFiles;
    std::vector<QPointer<MainWindow>> m_windows;
};

} // namespace marey::gui
