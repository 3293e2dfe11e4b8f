#pragma once

#include "app/gui/recovery/Backup.h"
#include "model/document/Jobs.h"

#include <QTimer>

namespace marey::gui {

class MainWindow;

/// Keeps a Backup of one window's document for exactly as long as that has unsaved changes. Unless it is stopped first,
/// destroying it leaves the backup to be recovered.
class Autosaver : public QObject
{
    Q_OBJECT

public:
    explicit Autosaver(MainWindow &window);

    /// Carries on with the backup that the document was just recovered from.
    void adopt(std::shared_ptr<Backup> backup);
    /// Writes at once what is waiting, and blocks until it is written.
    void flush();
    /// Removes the backup, and makes no more: the user has saved the changes or given them up.
    void stop();
    /// Nothing waits to be written, and no timer runs.
    bool isIdle() const { return !m_delay.isActive() && !m_writes.isBusy(); }

private:
    bool isWanted() const;
    void noteChange();
    void proceed();
    void write();
    void report(const Result<> &result);

    MainWindow &m_window;
    /// The worker's alone while a write is under way.
    std::shared_ptr<Backup> m_backup;
    QTimer m_delay;
    document::Jobs m_writes;
    bool m_isBehind = false;
    bool m_isFailing = false;
    bool m_isStopped = false;
};

} // namespace marey::gui
