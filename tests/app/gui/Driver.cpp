#include "tests/app/gui/Driver.h"

#include "app/gui/files/Opener.h"
#include "app/gui/files/Saver.h"
#include "model/eval/Frame.h"
#include "model/io/Files.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QSettings>

namespace marey::test {

void Driver::prepare()
{
    viewport::prepareOpenGL();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QApplication::setOrganizationName("marey");
}

Driver::Driver()
{
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("settings"));
    common::applyTheme();
    m_application = std::make_unique<gui::Application>(catalog(), path("recovery"));
    m_application->newWindow();
    settle();
    QObject::connect(&m_watch, &QTimer::timeout, &m_watch, [this] { answerDialog(); });
    m_watch.start(10);
}

Driver::~Driver() = default;

void Driver::open(const QString &file)
{
    window().opener().open(file);
    settle();
}

void Driver::choose(const QString &entry)
{
    action(window(), entry).trigger();
    settle();
}

void Driver::press(Qt::Key pressed, Qt::KeyboardModifiers modifiers)
{
    key(window(), pressed, modifiers);
    settle();
}

void Driver::settle()
{
    for (gui::MainWindow *open : m_application->windows()) {
        open->session().jobs.finishAll();
        open->saver().finish();
    }
    QApplication::processEvents();
    if (!m_application->windows().empty() && !window().isActiveWindow() && !QApplication::activeModalWidget())
        activate(window().focusWidget() ? *window().focusWidget() : window());
}

bool Driver::isOneStep(const std::function<void()> &change)
{
    QUndoStack &steps = document().undoStack();
    const scene::Scene before = document().committedScene();
    const int done = steps.index();
    change();
    settle();
    if (steps.index() != done + 1)
        return false;
    steps.undo();
    const bool isUndone = scene() == before;
    steps.redo();
    return isUndone;
}

void Driver::expectDialog(std::function<void(QDialog &)> answer)
{
    m_answers.push_back(std::move(answer));
}

void Driver::expectFileDialog(const QString &file)
{
    expectDialog([file](QDialog &dialog) {
        // A suggested name that exists is selected, and would count for more than what is typed.
        dialog.findChild<QListView *>("listView")->clearSelection();
        dialog.findChild<QLineEdit *>("fileNameEdit")->setText(file);
        dialog.accept();
    });
}

void Driver::expectQuestion(QMessageBox::StandardButton answer)
{
    expectDialog([answer](QDialog &dialog) { dynamic_cast<QMessageBox &>(dialog).button(answer)->click(); });
}

void Driver::answerDialog()
{
    auto *dialog = qobject_cast<QDialog *>(QApplication::activeModalWidget());
    if (!dialog || m_answers.empty())
        return;
    const auto answer = m_answers.front();
    m_answers.pop_front();
    answer(*dialog);
}

QString whyUnsound(const Driver &app)
{
    for (int node = 0; node < app.scene().nodeCount(); ++node) {
        if (!app.workspace().frame().world(node).matrix().allFinite())
            return app.scene().node(node).name + " is nowhere";
    }
    Progress progress;
    if (const Result<> saved = io::writeScene(app.scene(), catalog(), app.path("sound.anim"), progress); !saved)
        return saved.error().toString();
    const Result<scene::Scene> read = io::readScene(app.path("sound.anim"), catalog(), {}, progress);
    return read ? QString() : read.error().toString();
}

QString writeWalk(const QString &folder, const QString &name, int frames)
{
    QString skeleton = ":version 1.10\n:units\n length 1\n angle deg\n"
                       ":root\n order TX TY TZ RX RY RZ\n axis XYZ\n position 0 0 0\n orientation 0 0 0\n:bonedata\n";
    const QString bone = " begin\n  name %1\n  direction %2\n  length %3\n  axis 0 0 0 XYZ\n%4 end\n";
    for (const QString side : {"l", "r"}) {
        skeleton += bone.arg(side + "hipjoint", side == "l" ? "1 0 0" : "-1 0 0", "6", "");
        skeleton += bone.arg(side + "femur", "0 -1 0", "17", "  dof rx ry rz\n");
        skeleton += bone.arg(side + "tibia", "0 -1 0", "17", "  dof rx\n");
    }
    skeleton += ":hierarchy\n begin\n root lhipjoint rhipjoint\n lhipjoint lfemur\n lfemur ltibia\n"
                " rhipjoint rfemur\n rfemur rtibia\n end\n";
    writeFile(folder + "/legs.asf", skeleton.toUtf8());

    QString motion = ":FULLY-SPECIFIED\n:DEGREES\n";
    for (int frame = 0; frame < frames; ++frame) {
        const double swing = 30 * std::sin(frame / 20.0);
        motion += QString("%1\nroot 0 35 %2 0 0 0\nlfemur %3 0 0\nltibia 15\nrfemur %4 0 0\nrtibia 15\n")
                      .arg(frame + 1)
                      .arg(frame * 0.4)
                      .arg(swing, 0, 'f', 9)
                      .arg(-swing, 0, 'f', 9);
    }
    return writeFile(folder + '/' + name, motion.toUtf8());
}

} // namespace marey::test
