#include "widgets/common/Actions.h"

#include "widgets/common/Theme.h"

#include <QPushButton>

namespace marey::common {

QAction *makeAction(QObject *owner, const ActionSpec &spec, const std::function<void()> &triggered)
{
    auto *action = new QAction(spec.text, owner);
    action->setObjectName(QString(spec.text).remove('&').remove(u'…'));
    action->setStatusTip(spec.tip);
    action->setShortcuts(spec.shortcuts);
    if (!spec.shortcuts.isEmpty())
        action->setToolTip(action->objectName() + " (" + action->shortcut().toString(QKeySequence::NativeText) + ')');
    if (!spec.icon.isEmpty())
        action->setIcon(icon(spec.icon));
    if (triggered)
        QObject::connect(action, &QAction::triggered, owner, triggered);
    return action;
}

QAction *makeToggle(QObject *owner, const ActionSpec &spec, bool checked, const std::function<void(bool)> &toggled)
{
    QAction *action = makeAction(owner, spec, {});
    action->setCheckable(true);
    action->setChecked(checked);
    action->setIconVisibleInMenu(false);
    QObject::connect(action, &QAction::triggered, owner, toggled);
    return action;
}

QToolButton *makeButton(QAction *action, QWidget *parent)
{
    auto *button = new QToolButton(parent);
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QPushButton *makePushButton(QAction *action, const QString &text, QWidget *parent)
{
    auto *button = new QPushButton(text, parent);
    button->setObjectName(action->objectName());
    button->setStatusTip(action->statusTip());
    button->setFocusPolicy(Qt::TabFocus);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

} // namespace marey::common
