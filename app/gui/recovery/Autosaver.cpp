#include "app/gui/recovery/Autosaver.h"

#include "app/gui/Application.h"
#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/Saver.h"

#include <QElapsedTimer>

namespace marey::gui {

using namespace scene;

namespace {

/// Milliseconds from the first change that the backup lacks to the next write.
constexpr qint64 leastDelay = 2'000;
constexpr qint64 mostDelay = 60'000;
/// A large document waits this many times as long as it takes to write, so that it does not keep a core busy.
constexpr qint64 restPerWork = 10;

} // namespace

Autosaver::Autosaver(MainWindow &window) : QObject(&window), m_window(window)
{
    m_delay.setSingleShot(true);
    m_delay.setInterval(leastDelay);
    connect(&m_delay, &QTimer::timeout, this, &Autosaver::write);
    document::Document &document = window.session().document;
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Autosaver::noteChange);
    connect(&document, &document::Document::fileStateChanged, this, &Autosaver::noteChange);
}

void Autosaver::adopt(std::shared_ptr<Backup> backup)
{
    m_writes.finishAll();
    if (m_backup)
        m_backup->remove();
    m_backup = std::move(backup);
}

void Autosaver::flush()
{
    m_writes.finishAll();
    if (m_delay.isActive())
        write();
    m_writes.finishAll();
}

void Autosaver::stop()
{
    m_isStopped = true;
    m_writes.cancelAll();
    m_writes.finishAll();
    proceed();
}

bool Autosaver::isWanted() const
{
    return !m_isStopped && m_window.session().document.isModified() &&
           !m_window.application().recoveryFolder().isEmpty();
}

void Autosaver::noteChange()
{
    m_isBehind = true;
    proceed();
}

void Autosaver::proceed()
{
    if (m_writes.isBusy())
        return;
    if (!isWanted()) {
        m_delay.stop();
        adopt(nullptr);
    } else if (m_isBehind && !m_delay.isActive()) {
        // Later edits do not put it off, or steady work would never be written.
        m_delay.start();
    }
}

void Autosaver::write()
{
    m_delay.stop();
    m_isBehind = false;
    if (!m_backup)
        m_backup = std::make_shared<Backup>(m_window.application().recoveryFolder());
    const document::Document &document = m_window.session().document;
    const auto work = [backup = m_backup.get(), scene = document.committedScene(), &catalog = document.context(),
                       origin = m_window.saver().origin()](Progress &progress) {
        QElapsedTimer clock;
        clock.start();
        Result<> result = backup->write(scene, catalog, origin, progress);
        return std::pair(std::move(result), clock.elapsed());
    };
    m_writes.start(tr("Autosaving"), work, [this](const std::pair<Result<>, qint64> &done) {
        m_delay.setInterval(std::chrono::milliseconds(std::clamp(restPerWork * done.second, leastDelay, mostDelay)));
        report(done.first);
        proceed();
    });
}

void Autosaver::report(const Result<> &result)
{
    const bool wasFailing = std::exchange(m_isFailing, !result);
    if (m_isFailing == wasFailing)
        return;
    if (m_isFailing) {
        m_window.banner().showError(tr("Autosave to %1 failed, so a crash would lose your unsaved changes")
                                        .arg(m_window.application().recoveryFolder()),
                                    {.cause = result.error().cause, .place = result.error().place});
    }
    m_window.banner().setLasting(m_isFailing);
}

} // namespace marey::gui
