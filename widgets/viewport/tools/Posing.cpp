#include "widgets/viewport/tools/Posing.h"

#include "widgets/viewport/overlay/RigMarks.h"
#include "widgets/viewport/overlay/Trails.h"
#include "widgets/viewport/tools/GizmoTool.h"
#include "widgets/viewport/tools/IkTool.h"
#include "widgets/viewport/tools/ToolStrip.h"

#include <QApplication>
#include <QStatusTipEvent>

namespace marey::viewport {

namespace {

QString mouseHelp(ToolMode mode)
{
    const QString camera = QObject::tr("Drag: orbit  ·  Right-drag: pan  ·  Wheel: zoom  ·  F: frame");
    if (mode == ToolMode::Select)
        return QObject::tr("Click: select  ·  Shift+click: add or remove  ·  %1").arg(camera);
    if (mode == ToolMode::Ik)
        return QObject::tr("Drag a hand or foot: pose its limb  ·  Click: select  ·  %1").arg(camera);
    return QObject::tr("Click: select  ·  Drag a handle: edit (Ctrl: snap)  ·  %1").arg(camera);
}

} // namespace

void addPosingTools(QWidget &view, Toolbox &tools, document::Workspace &workspace, const Navigator &navigator)
{
    auto *overlay = new Overlay(workspace, navigator, view);
    auto *strip = new ToolStrip(view);
    auto *trails = new Trails(workspace, overlay);
    const ToolSettings &settings = strip->settings();
    auto gizmo = std::make_unique<GizmoTool>(workspace, settings, *overlay);
    auto ik = std::make_unique<IkTool>(workspace, settings, *overlay);

    overlay->add([trails, &settings](QPainter &painter, const Screen &screen) {
        if (settings.showsTrails)
            trails->paint(painter, screen);
    });
    overlay->add([&workspace](QPainter &painter, const Screen &screen) { paintRigMarks(painter, screen, workspace); });
    overlay->add(std::bind_front(&IkTool::paint, ik.get()));
    overlay->add(std::bind_front(&GizmoTool::paint, gizmo.get()));
    tools.add(std::move(gizmo));
    tools.add(std::move(ik));

    const auto followSettings = [&view, overlay, &settings] {
        overlay->setAlwaysFollows(settings.mode == ToolMode::Ik);
        overlay->update();
        view.setStatusTip(mouseHelp(settings.mode));
        QStatusTipEvent tip(view.statusTip());
        if (view.underMouse())
            QApplication::sendEvent(&view, &tip);
    };
    QObject::connect(strip, &ToolStrip::changed, overlay, followSettings);
    followSettings();
}

} // namespace marey::viewport
