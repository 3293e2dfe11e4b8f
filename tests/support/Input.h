#pragma once

#include <QAction>
#include <QWidget>

/// The mouse and the keyboard, sent to a widget's window as the window system would send them. Points are in the
/// widget's own coordinates.
namespace marey::test {

/// Shows the widget's window, and gives it the keyboard and the widget the focus.
void activate(QWidget &widget);

void press(QWidget &widget, QPointF at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
/// With the button that was pressed last still down.
void moveTo(QWidget &widget, QPointF to, Qt::KeyboardModifiers modifiers = {});
void release(QWidget &widget, QPointF at, Qt::KeyboardModifiers modifiers = {});
void click(QWidget &widget, QPointF at, Qt::KeyboardModifiers modifiers = {});
void doubleClick(QWidget &widget, QPointF at);
void drag(QWidget &widget, QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton,
          Qt::KeyboardModifiers modifiers = {});
/// Positive notches are away from the user.
void wheel(QWidget &widget, QPointF at, int notches, Qt::KeyboardModifiers modifiers = {});

/// To whatever has the focus in the widget's window; shortcuts work.
void key(QWidget &widget, Qt::Key pressed, Qt::KeyboardModifiers modifiers = {});
/// Replaces a field's text, and presses Enter.
void type(QWidget &field, const QString &text);

/// The action under `owner` whose text, without its marks, is this. It must exist.
QAction &action(const QObject &owner, const QString &text);

} // namespace marey::test
