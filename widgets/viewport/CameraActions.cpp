#include "widgets/viewport/CameraActions.h"

#include "model/document/ValueGesture.h"
#include "model/edit/nodes/Nodes.h"
#include "model/eval/Viewpoint.h"
#include "model/kinematics/Rotation.h"
#include "widgets/common/Actions.h"
#include "widgets/viewport/Canvas.h"
#include "widgets/viewport/FrameGuide.h"

#include <QActionGroup>

namespace marey::viewport {

using namespace kinematics;
using document::Workspace;
using render::Projection;

namespace {

/// The selected camera, or else the first. Empty if there is none.
NodeId chosenCamera(const Workspace &workspace)
{
    const scene::Scene &scene = workspace.scene();
    if (const scene::Node *selected = scene.find(workspace.selection().current());
        selected && eval::isCamera(*selected))
        return selected->id;
    const std::vector<int> cameras = eval::camerasIn(scene);
    return cameras.empty() ? NodeId() : scene.node(cameras.front()).id;
}

NodeId addCamera(Workspace &workspace, const render::Camera &view)
{
    scene::Node camera{.name = "camera",
                       .type = "camera",
                       .values = {{"translation", toValue(view.position)},
                                  {"rotation", toValue(toAngles(view.orientation))},
                                  {"fov", view.fov}}};
    if (view.projection == Projection::Orthographic)
        camera.values.insert({{"projection", QString("orthographic")}, {"height", view.span()}});
    const auto added = edit::addNode(workspace.scene(), std::move(camera));
    if (!added) {
        emit workspace.message(added.error().cause);
        return {};
    }
    workspace.document().apply(Navigator::tr("Add Camera at View"), added->scene);
    return added->nodes.front();
}

void moveCamera(Workspace &workspace, const NodeId &id, const render::Camera &view)
{
    document::ValueGesture gesture(workspace, Navigator::tr("Move Camera to View"));
    gesture.preview(cameraValues(workspace, id, view));
    gesture.commit();
}

QList<QAction *> standardViews(QWidget &owner, Navigator &navigator)
{
    const auto view = [&](const common::ActionSpec &spec, double yaw, double pitch) {
        return common::makeAction(&owner, spec, [&navigator, yaw, pitch] { navigator.viewFrom(yaw, pitch); });
    };
    QAction *orthographic = common::makeAction(&owner,
                                               {Navigator::tr("Ort&hographic"),
                                                Navigator::tr("Switch between perspective and parallel lines of sight"),
                                                {Qt::Key_5}},
                                               [&navigator] { navigator.toggleProjection(); });
    orthographic->setCheckable(true);
    QObject::connect(&navigator, &Navigator::viewChanged, orthographic, [orthographic, &navigator] {
        orthographic->setChecked(navigator.orbit().projection == Projection::Orthographic);
    });
    return {
        view({Navigator::tr("F&ront View"), Navigator::tr("Look from +Z, at a character's face"), {Qt::Key_1}}, 0, 0),
        view({Navigator::tr("Si&de View"), Navigator::tr("Look from +X"), {Qt::Key_3}}, 90, 0),
        view({Navigator::tr("To&p View"), Navigator::tr("Look down from above"), {Qt::Key_7}}, 0, 90), orthographic};
}

QList<QAction *> sceneCameraActions(QWidget &owner, Workspace &workspace, Navigator &navigator)
{
    QAction *look = common::makeAction(
        &owner,
        {Navigator::tr("Look Through &Camera"),
         Navigator::tr("See what the selected camera, or else the first, would render"),
         {Qt::Key_0},
         "camera"},
        [&] {
            const NodeId camera = chosenCamera(workspace);
            if (camera == NodeId())
                emit workspace.message(Navigator::tr("The scene has no camera. View > Move Camera to View adds one."));
            navigator.lookThrough(navigator.cameraView() ? NodeId() : camera);
        });
    look->setCheckable(true);
    QObject::connect(&navigator, &Navigator::viewChanged, look,
                     [look, &navigator] { look->setChecked(navigator.cameraView() != nullptr); });
    QAction *move = common::makeAction(
        &owner,
        {Navigator::tr("Move Camera to &View"),
         Navigator::tr("Put the selected camera, or else the first or a new one, where this view is"),
         {Qt::CTRL | Qt::Key_0}},
        [&] {
            NodeId camera = chosenCamera(workspace);
            if (camera == NodeId())
                camera = addCamera(workspace, navigator.camera());
            else if (!navigator.cameraView() || navigator.cameraView()->node() != camera)
                moveCamera(workspace, camera, navigator.camera());
            navigator.lookThrough(camera);
        });
    QAction *lock = common::makeToggle(
        &owner,
        {Navigator::tr("&Lock Camera to View"),
         Navigator::tr("While looking through a camera, orbiting, panning and zooming move that camera"),
         {Qt::SHIFT | Qt::Key_C},
         "lock"},
        false, [&, look](bool on) {
            navigator.setLocksCamera(on);
            if (on && !navigator.cameraView())
                look->trigger();
        });
    return {look, lock, move};
}

} // namespace

void addCameraActions(QWidget &viewport, Workspace &workspace, Navigator &navigator, Canvas *canvas)
{
    auto *onionSkins = new QActionGroup(&viewport);
    onionSkins->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    const auto addOnionSkin = [&](const common::ActionSpec &spec, OnionSkin::Spacing spacing) {
        onionSkins->addAction(common::makeToggle(&viewport, spec, false, [canvas, spacing](bool on) {
            if (canvas)
                canvas->setOnionSkin(on ? std::optional(spacing) : std::nullopt);
        }));
    };
    addOnionSkin({Navigator::tr("O&nion Skin"),
                  Navigator::tr("Show ghosts of the selection: red before now, blue after"),
                  {Qt::SHIFT | Qt::Key_G}},
                 OnionSkin::Spacing::Frames);
    addOnionSkin({Navigator::tr("Onion Skin at &Keys"),
                  Navigator::tr("Show ghosts of the selection at its keys before and after now"),
                  {Qt::CTRL | Qt::Key_G}},
                 OnionSkin::Spacing::Keys);
    const auto separator = [&] {
        auto *line = new QAction(&viewport);
        line->setSeparator(true);
        return line;
    };
    QList<QAction *> actions = onionSkins->actions();
    actions << separator() << standardViews(viewport, navigator) << separator()
            << sceneCameraActions(viewport, workspace, navigator);
    for (QAction *action : actions)
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    viewport.addActions(actions);
    if (canvas) {
        // Under the viewport's other overlays.
        (new FrameGuide(workspace, navigator, &viewport))->lower();
        canvas->lower();
    }
}

} // namespace marey::viewport
