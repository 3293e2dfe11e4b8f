#include "tests/support/Input.h"

#include "tests/support/Waiting.h"

#include <QApplication>
#include <QTest>
#include <QWheelEvent>
#include <QWindow>

namespace marey::test {

namespace {

void send(QWidget &widget, QTest::MouseAction what, QPointF at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    QWidget *window = widget.window();
    QTest::mouseEvent(what, window->windowHandle(), button, modifiers, widget.mapTo(window, at.toPoint()));
}

Qt::MouseButton heldButton()
{
    return static_cast<Qt::MouseButton>(QApplication::mouseButtons().toInt());
}

} // namespace

void activate(QWidget &widget)
{
    widget.window()->show();
    if (!QTest::qWaitForWindowExposed(widget.window(), patience))
        qFatal("The window did not appear");
    widget.activateWindow();
    if (!QTest::qWaitForWindowActive(widget.window(), patience))
        qFatal("The window did not get the keyboard");
    widget.setFocus();
}

void press(QWidget &widget, QPointF at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    send(widget, QTest::MousePress, at, button, modifiers);
}

void moveTo(QWidget &widget, QPointF to, Qt::KeyboardModifiers modifiers)
{
    send(widget, QTest::MouseMove, to, Qt::NoButton, modifiers);
}

void release(QWidget &widget, QPointF at, Qt::KeyboardModifiers modifiers)
{
    send(widget, QTest::MouseRelease, at, heldButton(), modifiers);
}

void click(QWidget &widget, QPointF at, Qt::KeyboardModifiers modifiers)
{
    send(widget, QTest::MouseClick, at, Qt::LeftButton, modifiers);
}

void doubleClick(QWidget &widget, QPointF at)
{
    send(widget, QTest::MouseDClick, at, Qt::LeftButton, {});
}

void drag(QWidget &widget, QPointF from, QPointF to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    press(widget, from, button, modifiers);
    constexpr int steps = 4;
    for (int step = 1; step <= steps; ++step)
        moveTo(widget, from + (to - from) * step / steps, modifiers);
    send(widget, QTest::MouseRelease, to, button, modifiers);
}

void wheel(QWidget &widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers)
{
    QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, modifiers, Qt::NoScrollPhase,
                      false);
    QApplication::sendEvent(&widget, &event);
}

void key(QWidget &widget, Qt::Key pressed, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(widget.window()->windowHandle(), pressed, modifiers);
}

void type(QWidget &field, const QString &text)
{
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

QAction &action(const QObject &owner, const QString &text)
{
    for (QAction *found : owner.findChildren<QAction *>()) {
        if (found->text().remove('&').remove(u'…') == text)
            return *found;
    }
    qFatal("There is no action called %s", qPrintable(text));
}

} // namespace marey::test
