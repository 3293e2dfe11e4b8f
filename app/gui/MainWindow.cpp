#include "app/gui/MainWindow.h"

#include "app/gui/Application.h"
#include "app/gui/Banner.h"
#include "app/gui/Menus.h"
#include "app/gui/Panels.h"
#include "app/gui/StatusBar.h"
#include "app/gui/files/Opener.h"
#include "app/gui/files/Saver.h"
#include "app/gui/recovery/Autosaver.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QCloseEvent>
#include <QMessageBox>
#include <QMimeData>

namespace marey::gui {

namespace {

QStringList localFiles(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

/// Closing cancels background work, so the user is asked first if there is any.
bool confirmStopping(const document::Jobs &jobs, QWidget *parent)
{
    if (!jobs.isBusy())
        return true;
    QMessageBox box(QMessageBox::NoIcon, MainWindow::tr("Work in Progress"),
                    MainWindow::tr("“%1” has not finished. Stop it and close?").arg(jobs.status()->title),
                    QMessageBox::Close | QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Close;
}

} // namespace

MainWindow::MainWindow(Application &application, const eval::Context &context)
    : m_application(application),
      m_session(context),
      m_panels(new Panels(m_session, *this)),
      m_opener(new Opener(*this)),
      m_saver(new Saver(*this)),
      m_autosaver(new Autosaver(*this))
{
    setAcceptDrops(true);
    setStatusBar(new StatusBar(m_session, this));
    addMenus(*this);
    m_panels->restoreLayout();
    connect(&m_session.workspace, &document::Workspace::simulationFailed, &banner(), &Banner::showWarnings);
    connect(&m_session.document, &document::Document::fileStateChanged, this, &MainWindow::showTitle);
    showTitle();
}

MainWindow::~MainWindow()
{
    // The views refer to the session, which would go before them.
    delete m_autosaver;
    m_session.jobs.cancelAll();
    m_session.document.blockSignals(true);
    m_session.workspace.blockSignals(true);
    qDeleteAll(findChildren<QDockWidget *>());
    delete takeCentralWidget();
    qDeleteAll(findChildren<QDialog *>(Qt::FindDirectChildrenOnly));
}

Banner &MainWindow::banner() const
{
    return m_panels->banner();
}

void MainWindow::showTitle()
{
    // Qt shows "[*][*]" as a plain "[*]".
    setWindowTitle(QString(m_session.document.title()).replace("[*]", "[*][*]") + "[*] – Marey");
    setWindowModified(m_session.document.isModified());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(confirmStopping(m_session.jobs, this) && m_saver->confirmClose());
    if (event->isAccepted()) {
        m_session.jobs.cancelAll();
        m_autosaver->stop();
        m_session.playback.setPlaying(false);
        m_panels->saveLayout();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    const viewport::ViewportWidget &view = m_panels->mainViewport();
    m_opener->takeDropped(localFiles(*event->mimeData()), view.nodeAt(view.mapFrom(this, event->position())));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace marey::gui
