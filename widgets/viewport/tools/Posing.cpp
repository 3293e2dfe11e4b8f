#include "widgets/viewport/tools/Posing.h"

#include "model/document/PathSelection.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/overlay/RigMarks.h"
#include "widgets/viewport/overlay/Strokes.h"
#include "widgets/viewport/overlay/Trails.h"
#include "widgets/viewport/paths/DrawPathTool.h"
#include "widgets/viewport/paths/EditPathTool.h"
#include "widgets/viewport/tools/GizmoTool.h"
#include "widgets/viewport/tools/IkTool.h"
#include "widgets/viewport/tools/ToolStrip.h"
#include "widgets/viewport/tools/TrailTool.h"

#include <QApplication>
#include <QStatusTipEvent>

namespace marey::viewport {

namespace {

QString mouseHelp(ToolMode mode)
{
    const QString camera =
        QObject::tr("Drag: orbit  ·  Right-drag: pan  ·  Right-click: menu  ·  Wheel: zoom  ·  F: frame");
    if (mode == ToolMode::Select)
        return QObject::tr("Click: select  ·  Shift+click: add or remove  ·  Alt+click: mesh  ·  %1").arg(camera);
    if (mode == ToolMode::Ik)
        return QObject::tr("Drag a hand or foot: pose its limb  ·  Click: select  ·  %1").arg(camera);
    return QObject::tr("Click: select  ·  Drag a handle: edit (Ctrl: snap)  ·  %1").arg(camera);
}

QString drawingHelp()
{
    return QObject::tr("Click the ground: add a point  ·  Click the first point: close  ·  Enter or double-click: end  "
                       "·  Backspace: take back  ·  Drag: orbit");
}

QString pathHelp()
{
    return QObject::tr("Drag a point or a handle (Shift: height, Ctrl: snap, Alt: velocity)  ·  Click the curve: "
                       "insert  ·  Ctrl+click the ground: extend  ·  Delete: remove the point");
}

/// At the top, for a state that the user must not overlook.
void paintNotice(QPainter &painter, const Screen &screen, const QString &text, const QColor &color)
{
    const double left = (screen.size.width() - painter.fontMetrics().horizontalAdvance(text)) / 2 - 8;
    drawLabel(painter, screen, {left, 8}, text, color);
}

} // namespace

std::function<void()> addPosingTools(QWidget &view, Toolbox &tools, document::Workspace &workspace,
                                     const Navigator &navigator)
{
    auto *overlay = new Overlay(workspace, navigator, view);
    auto *strip = new ToolStrip(view);
    auto *trails = new Trails(workspace, overlay);
    const ToolSettings &settings = strip->settings();
    auto gizmo = std::make_unique<GizmoTool>(workspace, settings, *overlay);
    auto ik = std::make_unique<IkTool>(workspace, settings, *overlay);
    auto trailKeys = std::make_unique<TrailTool>(workspace, settings, *overlay, *trails);
    auto pathEditor = std::make_unique<EditPathTool>(workspace, settings, *overlay);
    auto pathDrawer = std::make_unique<DrawPathTool>(workspace, *overlay);
    DrawPathTool &pen = *pathDrawer;
    const document::PathSelection &paths = document::PathSelection::of(workspace);

    overlay->add([trails, &settings](QPainter &painter, const Screen &screen) {
        if (settings.showsTrails)
            trails->paint(painter, screen);
    });
    overlay->add([&workspace](QPainter &painter, const Screen &screen) { paintRigMarks(painter, screen, workspace); });
    overlay->add(std::bind_front(&IkTool::paint, ik.get()));
    overlay->add(std::bind_front(&GizmoTool::paint, gizmo.get()));
    overlay->add(std::bind_front(&TrailTool::paint, trailKeys.get()));
    overlay->add(std::bind_front(&EditPathTool::paint, pathEditor.get()));
    overlay->add(std::bind_front(&DrawPathTool::paint, &pen));
    overlay->add([&workspace, &pen](QPainter &painter, const Screen &screen) {
        if (pen.isDrawing()) {
            paintNotice(painter, screen, QObject::tr("Click on the ground to draw a path. Enter ends it"),
                        common::colors::text);
        } else if (!workspace.heldValues().empty()) {
            paintNotice(painter, screen, QObject::tr("Not keyed yet: press K, or moving the playhead drops the change"),
                        common::colors::held);
        }
    });
    QObject::connect(&workspace, &document::Workspace::heldValuesChanged, overlay, qOverload<>(&QWidget::update));
    tools.add(std::move(pathDrawer));
    tools.add(std::move(pathEditor));
    tools.add(std::move(trailKeys));
    tools.add(std::move(gizmo));
    tools.add(std::move(ik));

    const auto followSettings = [&view, overlay, &settings, &pen, &paths] {
        overlay->setAlwaysFollows(settings.mode == ToolMode::Ik || pen.isDrawing());
        overlay->update();
        view.setStatusTip(pen.isDrawing() ? drawingHelp() : paths.path() ? pathHelp() : mouseHelp(settings.mode));
        QStatusTipEvent tip(view.statusTip());
        if (view.underMouse() || pen.isDrawing())
            QApplication::sendEvent(&view, &tip);
    };
    QObject::connect(strip, &ToolStrip::changed, overlay, followSettings);
    QObject::connect(&pen, &DrawPathTool::drawingChanged, overlay, followSettings);
    QObject::connect(&paths, &document::PathSelection::changed, overlay, followSettings);
    followSettings();
    return [&pen] { pen.start(); };
}

} // namespace marey::viewport
