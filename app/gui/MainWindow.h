#pragma once

#include "app/gui/Session.h"

#include <QMainWindow>

namespace marey::gui {

class Application;
class Autosaver;
class Banner;
class Opener;
class Panels;
class Saver;

/// The window of one document. It only wires the parts together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow(Application &application, const eval::Context &context);
    ~MainWindow() override;

    Application &application() const { return m_application; }
    Session &session() { return m_session; }
    Panels &panels() const { return *m_panels; }
    Banner &banner() const;
    Opener &opener() const { return *m_opener; }
    Saver &saver() const { return *m_saver; }
    Autosaver &autosaver() const { return *m_autosaver; }

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void showTitle();

    Application &m_application;
    Session m_session;
    Panels *m_panels;
    Opener *m_opener;
    Saver *m_saver;
    Autosaver *m_autosaver;
};

} // namespace marey::gui
