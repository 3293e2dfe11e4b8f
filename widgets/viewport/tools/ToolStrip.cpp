#include "widgets/viewport/tools/ToolStrip.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"

#include <QActionGroup>
#include <QPainter>
#include <QVBoxLayout>

namespace marey::viewport {

using common::ActionSpec;

ToolStrip::ToolStrip(QWidget &view) : QWidget(&view)
{
    setAccessibleName(tr("Tools"));
    setAttribute(Qt::WA_NoMousePropagation);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(3, 3, 3, 3);
    column->setSpacing(1);
    column->setSizeConstraint(QLayout::SetFixedSize);
    addSeparator();
    addModes();
    column->addSpacing(8);
    addSeparator();
    addToggles();
    move(8, 8);
    adjustSize();
}

void ToolStrip::addModes()
{
    auto *group = new QActionGroup(this);
    const auto add = [&](ToolMode mode, const ActionSpec &spec) {
        offer(group->addAction(common::makeToggle(this, spec, mode == m_settings.mode, [this, mode](bool) {
            m_settings.mode = mode;
            emit changed();
        })));
    };
    add(ToolMode::Select, {tr("Select Tool"), tr("Select with no gizmo in the way"), {Qt::Key_Q}, "select"});
    add(ToolMode::Move, {tr("Move Tool"), tr("Move the selection by its arrows and squares"), {Qt::Key_W}, "move"});
    add(ToolMode::Rotate, {tr("Rotate Tool"), tr("Turn the selection by its rings"), {Qt::Key_E}, "rotate"});
    add(ToolMode::Scale, {tr("Scale Tool"), tr("Stretch the selection along its own axes"), {Qt::Key_R}, "scale"});
    add(ToolMode::Ik, {tr("IK Tool"), tr("Drag a hand or a foot, and its limb follows"), {Qt::Key_T}, "reach"});
}

void ToolStrip::addToggles()
{
    const auto add = [&](bool &setting, const ActionSpec &spec) {
        offer(common::makeToggle(this, spec, setting, [this, &setting](bool on) {
            setting = on;
            emit changed();
        }));
    };
    add(m_settings.usesLocalAxes,
        {tr("Local Axes"), tr("Move and turn about the node's axes instead of the world's"), {Qt::Key_X}, "axes"});
    add(m_settings.snaps,
        {tr("Snap"), tr("Drag in steps of 0.1 m, 15° and 0.1; Ctrl does the opposite"), {Qt::Key_S}, "snap"});
    add(m_settings.rigs, {tr("Rig"), tr("Place joints and their tips instead of posing them"), {Qt::Key_B}, "rig"});
    add(m_settings.showsTrails, {tr("Motion Trails"),
                                 tr("Draw the paths of the selected nodes, with keys to drag"),
                                 {Qt::SHIFT | Qt::Key_T},
                                 "trail"});
}

void ToolStrip::offer(QAction *action)
{
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    parentWidget()->addAction(action);
    QToolButton *button = common::makeButton(action, this);
    button->setIconSize({16, 16});
    button->setFixedSize(26, 26);
    layout()->addWidget(button);
}

void ToolStrip::addSeparator()
{
    auto *separator = new QAction(this);
    separator->setSeparator(true);
    parentWidget()->addAction(separator);
}

void ToolStrip::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(common::colors::line);
    painter.setBrush(common::colors::window);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    for (int index = 0; index < layout()->count(); ++index) {
        if (const QSpacerItem *gap = layout()->itemAt(index)->spacerItem())
            painter.fillRect(7, gap->geometry().center().y(), width() - 14, 1, common::colors::line);
    }
}

} // namespace marey::viewport
