#pragma once

#include <QAction>
#include <QToolButton>

#include <functional>

class QPushButton;

namespace marey::common {

struct ActionSpec {
    QString text;
    /// One sentence for the status bar.
    QString tip;
    QList<QKeySequence> shortcuts;
    QString icon;
};

/// An action that `owner` owns. Its object name is its text without marks: "Set Length".
QAction *makeAction(QObject *owner, const ActionSpec &spec, const std::function<void()> &triggered);
/// The same with a check mark.
QAction *makeToggle(QObject *owner, const ActionSpec &spec, bool checked, const std::function<void(bool)> &toggled);
/// A flat button for the action, which leaves the focus where it is.
QToolButton *makeButton(QAction *action, QWidget *parent);
/// A push button for an action that is still enabled, with its name and its tip. Only Tab gives it the focus.
QPushButton *makePushButton(QAction *action, const QString &text, QWidget *parent);

} // namespace marey::common
