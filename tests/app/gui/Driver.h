#pragma once

#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"
#include "tests/support/Input.h"
#include "tests/support/Support.h"

#include <QDialog>
#include <QMessageBox>
#include <QTemporaryDir>
#include <QTimer>

#include <deque>

namespace marey::test {

/// The real program in this process, with settings and a scratch folder of its own, and one window open.
class Driver
{
public:
    Driver();
    ~Driver();
    Q_DISABLE_COPY_MOVE(Driver)

    /// Call it before the QApplication exists: from a test's initMain.
    static void prepare();

    gui::Application &application() { return *m_application; }
    /// The newest window.
    gui::MainWindow &window() const { return *m_application->windows().back(); }
    document::Workspace &workspace() const { return window().session().workspace; }
    document::Document &document() const { return window().session().document; }
    const scene::Scene &scene() const { return document().scene(); }
    QString path(const QString &name) const { return m_folder.filePath(name); }

    /// The window's first widget of this class, and with this object name if one is given. It must exist.
    template <typename Widget>
    Widget &find(const QString &name = {}) const
    {
        auto *found = window().findChild<Widget *>(name);
        if (!found)
            qFatal("The window has no such %s", Widget::staticMetaObject.className());
        return *found;
    }

    /// Opens a file as the command line would, and waits for it.
    void open(const QString &file);
    /// Chooses a menu entry, and waits for the work that it starts.
    void choose(const QString &entry);
    /// Presses a key in the window, and waits for the work that it starts.
    void press(Qt::Key pressed, Qt::KeyboardModifiers modifiers = {});
    /// Waits for all background work, and makes the newest window active.
    void settle();
    /// Whether the change makes one undo step that takes it back whole. The step is left made.
    bool isOneStep(const std::function<void()> &change);

    /// Has the next modal dialog, after those already provided for, dealt with by `answer`.
    void expectDialog(std::function<void(QDialog &)> answer);
    void expectFileDialog(const QString &file);
    void expectQuestion(QMessageBox::StandardButton answer);
    bool allDialogsCame() const { return m_answers.empty(); }

private:
    void answerDialog();

    QTemporaryDir m_folder;
    std::unique_ptr<gui::Application> m_application;
    std::deque<std::function<void(QDialog &)>> m_answers;
    QTimer m_watch;
};

/// Empty if every node has a place, and the scene can be saved and read again.
QString whyUnsound(const Driver &app);

/// Writes "legs.asf" and an AMC of this name into the folder: two legs with CMU's names, swinging as the root walks
/// along Z for `frames` frames. In frame f, lfemur's rotation about X is 30 sin(f / 20) degrees. Returns the AMC's
/// path.
QString writeWalk(const QString &folder, const QString &name = "legs.amc", int frames = 241);

} // namespace marey::test
