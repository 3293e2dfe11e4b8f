#include "tests/app/gui/Monkey.h"

#include "app/gui/Panels.h"
#include "app/gui/commands/Commands.h"
#include "model/document/Problems.h"
#include "model/eval/Frame.h"
#include "widgets/graph/KeyCanvas.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QDialogButtonBox>
#include <QDockWidget>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTextBrowser>
#include <QThread>
#include <QWindow>

namespace marey::test {

namespace {

/// Those that views and fields answer to by themselves.
const QList<QKeyCombination> plainKeys{Qt::Key_Up,           Qt::Key_Down,         Qt::Key_Left,         Qt::Key_Right,
                                       Qt::Key_PageUp,       Qt::Key_End,          Qt::Key_Home,         Qt::Key_Tab,
                                       Qt::Key_Return,       Qt::Key_Escape,       Qt::Key_Delete,       Qt::Key_F2,
                                       Qt::CTRL | Qt::Key_A, Qt::CTRL | Qt::Key_C, Qt::CTRL | Qt::Key_V, Qt::Key_K,
                                       Qt::CTRL | Qt::Key_X, Qt::CTRL | Qt::Key_Z};
/// None is large, since a long scene or a vast cloth would only be slow.
const QStringList typedTexts{"0", "1", "-1", "0.5", "2,5", "7", "1e-9", "", "x", "sin(t)"};

QString widgetKind(const QWidget &widget)
{
    const QWidget *view = qobject_cast<QAbstractItemView *>(widget.parentWidget());
    return view ? view->metaObject()->className() + (' ' + view->objectName()) : widget.metaObject()->className();
}

/// The widgets in sight that do something, by kind, so that a hundred fields do not crowd out one list.
QMap<QString, QWidgetList> targetsIn(const QWidget &top)
{
    QMap<QString, QWidgetList> targets;
    for (QWidget *widget : top.findChildren<QWidget *>()) {
        // Dragging a panel needs a real pointer.
        const bool isScenery = widget->layout() || qobject_cast<QLabel *>(widget) ||
                               qobject_cast<QAbstractScrollArea *>(widget) ||
                               qobject_cast<QDockWidget *>(widget->parentWidget());
        if (!isScenery && widget->isVisible() && widget->isEnabled() && !widget->visibleRegion().isEmpty())
            targets[widgetKind(*widget)] << widget;
    }
    return targets;
}

QWidget *openOverlay()
{
    if (QWidget *popup = QApplication::activePopupWidget())
        return popup;
    if (QWidget *modal = QApplication::activeModalWidget())
        return modal;
    for (QWidget *window : QApplication::topLevelWidgets()) {
        if (window->isVisible() && qobject_cast<QDialog *>(window))
            return window;
    }
    return nullptr;
}

} // namespace

Monkey::Monkey(Driver &app, quint32 seed)
    : m_app(app), m_random(seed), m_loopLevel(QThread::currentThread()->loopLevel())
{
    for (const char *leaving : {"New", "Open Recent", "Examples", "Close", "Quit"})
        action(*app.window().menuBar(), leaving).setVisible(false);
    for (const gui::Command &command : gui::commandsOf(app.window())) {
        if (!command.action->shortcut().isEmpty())
            m_shortcuts << command.action->shortcut()[0];
    }
    watchForBlocking();
}

void Monkey::step()
{
    const int roll = m_random.bounded(10);
    if (roll < 3)
        runCommand();
    else if (roll < 4)
        selectNode();
    else if (roll < 6)
        useWidget(oneView());
    else
        useWidget(oneWidgetIn(m_app.window()));

    gui::Session &session = m_app.window().session();
    do {
        clearOverlays();
        m_app.settle();
    } while (openOverlay());
    // How far it got would depend on the machine.
    if (session.playback.isPlaying()) {
        session.playback.setPlaying(false);
        session.workspace.setFrameNumber(m_random.bounded(m_app.scene().timing().lastFrame() + 1));
    }
    const document::Problems &problems = document::Problems::of(session.workspace);
    VERIFY_SOON(!problems.isOpen() || problems.character().isEmpty() || problems.isUpToDate());
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    // Drawing in software would be most of the cost, so the viewports draw only now and then.
    const bool draws = oneIn(10);
    for (viewport::ViewportWidget *view : m_app.window().findChildren<viewport::ViewportWidget *>()) {
        view->setUpdatesEnabled(draws);
        if (draws)
            view->repaint();
        view->setUpdatesEnabled(false);
    }
    QApplication::processEvents();
}

void Monkey::runCommand()
{
    gui::Commands commands = gui::commandsOf(m_app.window());
    std::erase_if(commands, [](const gui::Command &command) { return !command.action->isEnabled(); });
    const gui::Command command = oneOf(commands);
    note(command.place + " › " + command.name);
    command.action->trigger();
}

void Monkey::selectNode()
{
    if (m_app.scene().nodeCount() == 0)
        return;
    const scene::NodePtr node = oneOf(m_app.scene().nodes());
    note("Select " + node->name);
    document::Selection selection = oneIn(4) ? m_app.workspace().selection() : document::Selection();
    selection.nodes.push_back(node->id);
    m_app.workspace().setSelection(selection);
}

QWidget &Monkey::oneView()
{
    QWidgetList views{&m_app.window().panels().mainViewport()};
    for (graph::KeyCanvas *canvas : m_app.window().findChildren<graph::KeyCanvas *>()) {
        if (canvas->isVisible())
            views << canvas;
    }
    return *oneOf(views);
}

QWidget &Monkey::oneWidgetIn(QWidget &top)
{
    const QMap<QString, QWidgetList> targets = targetsIn(top);
    return targets.isEmpty() ? top : *oneOf(oneOf(targets.values()));
}

/// Near the current node in a viewport, where its handles are, as often as not.
QRect Monkey::areaOf(const QWidget &widget)
{
    const QRect whole = widget.visibleRegion().boundingRect() | QRect(0, 0, 1, 1);
    const auto *view = qobject_cast<const viewport::ViewportWidget *>(&widget);
    const int node = m_app.scene().indexOf(m_app.workspace().selection().current());
    if (!view || node == scene::Scene::noNode || oneIn(2))
        return whole;
    const std::optional<QPointF> at = view->project(m_app.workspace().frame().world(node).translation());
    return at && QRectF(whole).contains(*at) ? QRect(-15, -40, 55, 55).translated(at->toPoint()) & whole : whole;
}

void Monkey::useWidget(QWidget &widget)
{
    const QPointer<QWidget> window = widget.window();
    if (!openOverlay() && !window->isActiveWindow())
        activate(*window);
    if (qobject_cast<QLineEdit *>(&widget) && !oneIn(3)) {
        const QString entry = oneOf(typedTexts);
        note(QString("Type \"%1\" in %2").arg(entry, widget.parentWidget()->objectName()));
        QWidget *spinBox = qobject_cast<QAbstractSpinBox *>(widget.parentWidget());
        return type(spinBox ? *spinBox : widget, entry);
    }
    useMouse(widget);
    for (int keys = m_random.bounded(4); keys > 0 && window && window->isVisible(); --keys) {
        if (openOverlay() && openOverlay() != window)
            break;
        pressKey(*window);
    }
}

void Monkey::useMouse(QWidget &widget)
{
    // The press may delete the widget, so all goes to its window.
    const QPointer<QWidget> window = widget.window();
    const QRect area = areaOf(widget);
    const auto somewhere = [&] {
        const QPoint point{m_random.bounded(area.width()), m_random.bounded(area.height())};
        return widget.mapTo(window.data(), area.topLeft() + point);
    };
    const QPoint from = somewhere();
    const QPoint to = oneIn(2) ? from : somewhere();
    const auto modifiers = oneOf(QList<Qt::KeyboardModifiers>{{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier});
    const QString place = QString(" %1 at %2, %3").arg(widgetKind(widget)).arg(from.x()).arg(from.y());
    if (oneIn(10)) {
        note("Wheel over" + place);
        return wheel(widget, widget.mapFrom(window.data(), from), oneIn(2) ? 2 : -2, modifiers);
    }
    if (oneIn(8)) {
        note("Double-click" + place);
        return doubleClick(*window, from);
    }
    const Qt::MouseButton button = oneIn(5) ? oneOf(QList{Qt::RightButton, Qt::MiddleButton}) : Qt::LeftButton;
    note(QString("Button %1 on").arg(button) + place + QString(", to %1, %2").arg(to.x()).arg(to.y()));
    press(*window, from, button, modifiers);
    if (window && to != from) {
        moveTo(*window, to, modifiers);
        if (window && !openOverlay() && oneIn(4))
            pressKey(*window);
    }
    QTest::mouseRelease((window && window->isVisible() ? *window : m_app.window()).windowHandle(), button, modifiers,
                        to);
}

void Monkey::pressKey(QWidget &window)
{
    const QKeyCombination pressed = oneOf(oneIn(3) ? m_shortcuts : plainKeys);
    note("Press " + QKeySequence(pressed).toString());
    key(window, pressed.key(), pressed.keyboardModifiers());
}

/// A dialog or a menu that runs its own event loop holds up the step that opened it, so a timer deals with it.
void Monkey::watchForBlocking()
{
    QTimer::singleShot(5, &m_context, [this] {
        // First, since answering one dialog may open another.
        watchForBlocking();
        if (const int level = QThread::currentThread()->loopLevel(); level > m_loopLevel) {
            const QScopedValueRollback dealing(m_loopLevel, level);
            clearOverlays();
        }
    });
}

void Monkey::clearOverlays()
{
    while (const QPointer<QWidget> overlay = openOverlay()) {
        if (auto *dialog = qobject_cast<QDialog *>(overlay)) {
            answer(*dialog);
            continue;
        }
        if (oneIn(2))
            useMouse(*overlay);
        if (overlay) {
            note("Close a popup");
            overlay->close();
        }
    }
}

void Monkey::answer(QDialog &dialog)
{
    const QPointer<QDialog> open = &dialog;
    // Nothing may be written at random, and the manual's links lead to other programs.
    const bool isPlayable = !qobject_cast<QFileDialog *>(open) && !dialog.findChild<QTextBrowser *>();
    if (isPlayable && oneIn(2)) {
        useWidget(oneWidgetIn(dialog));
        if (openOverlay() != open)
            return;
    }
    const auto *buttons = open && isPlayable ? open->findChild<QDialogButtonBox *>() : nullptr;
    if (QPushButton *ok = buttons ? buttons->button(QDialogButtonBox::Ok) : nullptr; ok && !oneIn(4)) {
        note("OK");
        ok->click();
    }
    if (open && open->isVisible()) {
        note("Cancel " + open->windowTitle());
        open->reject();
    }
}

void Monkey::note(const QString &what)
{
    m_history << what;
    if (qEnvironmentVariableIsSet("MAREY_TEST_TRACE"))
        std::fprintf(stderr, "%s\n", qPrintable(what));
}

} // namespace marey::test
