#include "app/gui/PathActions.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Panels.h"
#include "app/gui/Translate.h"
#include "app/gui/files/FileDialogs.h"
#include "model/document/PathCommands.h"
#include "model/document/PathSelection.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/travel/Paths.h"
#include "model/io/csv/PathTable.h"
#include "model/paths/Pace.h"
#include "model/paths/PathLength.h"
#include "model/scene/Capture.h"
#include "widgets/common/Actions.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QFileInfo>
#include <QInputDialog>
#include <QMenu>

#include <numbers>

namespace marey::gui {

using document::editPath;
using document::PathSelection;
using document::Workspace;
using namespace scene;

namespace {

Result<> addFollowedPath(MainWindow &window, const QString &step, const QString &name, std::vector<PathPoint> points,
                         bool isClosed)
{
    Workspace &workspace = window.session().workspace;
    const edit::NodeIds followers = document::wouldFollowNew(workspace);
    const Result<edit::NodeEdit> added = document::withFollowedPath(
        workspace.document().committedScene(), workspace.context(), name, std::move(points), isClosed, followers);
    if (!added)
        return added.error();
    workspace.document().apply(step, added->scene);
    workspace.setSelection({added->nodes});
    window.panels().mainViewport().frameSelection();
    emit workspace.message(followers.empty()
                               ? tr("Nothing follows it yet: select a node, and choose Path > Follow Path.")
                               : tr("Press Space to see it followed."));
    return {std::monostate(), added.warnings()};
}

void importPath(MainWindow &window, const QString &file)
{
    const auto deliver = [&window, file](const Result<std::vector<PathPoint>> &points) {
        Result<> added =
            points ? addFollowedPath(window, tr("Import Path"), QFileInfo(file).completeBaseName(), *points, false)
                   : Result<>(points.error());
        added.warn(points.warnings());
        if (added)
            window.banner().showWarnings(added.warnings());
        else
            window.banner().showError(tr("The path could not be imported"), added.error());
    };
    window.session().jobs.start(tr("Importing"), [file](Progress &) { return io::csv::readPath(file); }, deliver);
}

/// Round the origin at a walking pace, setting out along +Z.
std::vector<PathPoint> circlePoints(double radius)
{
    constexpr int count = 8;
    constexpr double pace = animation::walkingPace;
    std::vector<PathPoint> points;
    for (int at = 0; at < count; ++at) {
        const double angle = 2 * std::numbers::pi * at / count;
        points.push_back({angle * radius / pace,
                          {-radius * std::cos(angle), 0, radius * std::sin(angle)},
                          Vec3{pace * std::sin(angle), 0, pace * std::cos(angle)}});
    }
    return points;
}

void askAndAddCircle(MainWindow &window)
{
    bool accepted = false;
    const double radius =
        QInputDialog::getDouble(&window, tr("Add Circle"), tr("Radius in metres:"), 3, 0.1, 100, 2, &accepted, {}, 0.5);
    if (!accepted)
        return;
    if (const Result<> added = addFollowedPath(window, tr("Add Circle"), "circle", circlePoints(radius), true); !added)
        window.banner().showError(tr("The circle was not added"), added.error());
}

/// With no path selected, the scene's only one will do.
void followPath(Workspace &workspace)
{
    const Node *selected = PathSelection::of(workspace).path();
    edit::NodeIds paths;
    for (const NodePtr &node : workspace.scene().nodes()) {
        if (selected ? node->id == selected->id : isPath(*node))
            paths.push_back(node->id);
    }
    const edit::NodeIds followers = document::wouldFollow(workspace);
    if (paths.size() == 1 && !followers.empty())
        document::follow(workspace, followers, paths.front());
    else
        emit workspace.message(tr("Select a path together with what is to follow it."));
}

/// With only a path selected, it frees all that follows it.
void stopFollowing(Workspace &workspace)
{
    const Scene &scene = workspace.scene();
    const edit::NodeIds selected = document::wouldFollow(workspace);
    edit::NodeIds followers;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const int path = followedPath(scene, index);
        if (path != Scene::noNode && (selected.empty() ? workspace.selection().contains(scene.node(path).id)
                                                       : std::ranges::count(selected, scene.node(index).id) > 0))
            followers.push_back(scene.node(index).id);
    }
    if (followers.empty())
        emit workspace.message(tr("Select something that follows a path first."));
    else
        document::follow(workspace, followers, {});
}

void toggleGround(Workspace &workspace)
{
    const Scene scene = workspace.document().committedScene();
    const auto marked = [&](bool isGround) {
        return edit::setGround(scene, workspace.context(), workspace.selection().nodes, isGround);
    };
    const Result<Scene> on = marked(true);
    if (on && *on == scene)
        applyOrSay(workspace, tr("Unmark Ground"), marked(false));
    else if (applyOrSay(workspace, tr("Mark as Ground"), on))
        emit workspace.message(tr("Paths now lie on it, and particles bounce off it."));
}

void askAndSetSpeed(MainWindow &window, const eval::PathSource &source)
{
    constexpr int decimals = 3;
    const animation::Path path = source.spline();
    const double length = animation::PathLength(path).total();
    const double mean = length > 0 ? length / (path.end() - path.start()) : 0;
    bool accepted = false;
    const double speed = QInputDialog::getDouble(
        &window, tr("Constant Speed"), tr("Speed in metres a second. The mean speed keeps the path's duration:"), mean,
        0.001, animation::validOnPath.max, decimals, &accepted, {}, 0.1);
    const bool keepsDuration = QString::number(speed, 'f', decimals) == QString::number(mean, 'f', decimals);
    if (!accepted)
        return;
    editPath(window.session().workspace, tr("Constant Speed"), [&](auto &...which) {
        return edit::setConstantSpeed(which..., keepsDuration ? std::nullopt : std::optional(speed));
    });
}

void addPathCommands(QMenu &menu, MainWindow &window)
{
    Workspace &workspace = window.session().workspace;
    const auto add = [&](const common::ActionSpec &spec, const std::function<void(const eval::PathSource &)> &run) {
        menu.addAction(common::makeAction(&menu, spec, [&workspace, run] {
            if (const Node *path = PathSelection::of(workspace).path())
                run(eval::PathSource(*path, workspace.context()));
            else
                emit workspace.message(tr("Select a path first."));
        }));
    };
    add({tr("Constant &Speed…"), tr("Retime the path to one speed, keeping its shape")},
        [&window](const eval::PathSource &source) { askAndSetSpeed(window, source); });
    add({tr("&Close/Open Path"), tr("Join the path's last point to its first, or part them again")},
        [&workspace](const eval::PathSource &source) {
            editPath(workspace, source.isClosed ? tr("Open Path") : tr("Close Path"),
                     [&](auto &...path) { return edit::setPathClosed(path..., !source.isClosed); });
        });
}

void addPointCommands(QMenu &menu, Workspace &workspace)
{
    using PointEdit = std::function<Result<Scene>(const Scene &, const eval::Context &, const NodeId &, int)>;
    const auto add = [&](const common::ActionSpec &spec, const PointEdit &change) {
        menu.addAction(common::makeAction(&menu, spec, [&workspace, change, step = QString(spec.text).remove('&')] {
            PathSelection &selection = PathSelection::of(workspace);
            const std::optional<int> point = selection.point();
            if (!point)
                emit workspace.message(tr("Select a path, and click one of its points first."));
            else if (editPath(workspace, step, [&](auto &...path) { return change(path..., *point); }))
                selection.setPoint(point);
        }));
    };
    add({tr("Stop &Here"), tr("Come to rest at the selected point, and wait there for a second")},
        [](const auto &...point) { return edit::stopAtPoint(point...); });
    add({tr("&Automatic Velocity"), tr("Let the selected point's velocity follow from its neighbours")},
        [](const auto &...point) { return edit::setPointVelocity(point..., {}); });
    add({tr("De&lete Point"), tr("Remove the selected point; the Delete key does so in the viewport")},
        edit::deletePoint);
}

} // namespace

void fillPathMenu(QMenu &menu, MainWindow &window)
{
    Workspace &workspace = window.session().workspace;
    const auto add = [&](const common::ActionSpec &spec, const std::function<void()> &run) {
        menu.addAction(common::makeAction(&menu, spec, run));
    };
    add({tr("&Draw Path"), tr("Click on the ground to make a path; what is selected follows it"), {}, "path"},
        [&window] { window.panels().mainViewport().drawPath(); });
    add({tr("Add Ci&rcle…"), tr("Make a round, closed path; what is selected follows it")},
        [&window] { askAndAddCircle(window); });
    add({tr("&Import Path…"),
         tr("Make a path from a table of time, x and z; what is selected follows it"),
         {},
         "import"},
        [&window] {
            for (const QString &file : askForFiles(window, tr("Import Path"), {tr("Tables (*.csv *.tsv *.txt)")}))
                importPath(window, file);
        });
    menu.addSeparator();
    add({tr("&Follow Path"), tr("Put the other selected nodes on the selected path")},
        [&workspace] { followPath(workspace); });
    add({tr("Stop F&ollowing"), tr("Take the selected nodes off their paths")},
        [&workspace] { stopFollowing(workspace); });
    add({tr("Mark as &Ground"), tr("Have paths, feet and particles keep to the selected meshes, or no longer")},
        [&workspace] { toggleGround(workspace); });
    menu.addSeparator();
    addPathCommands(menu, window);
    menu.addSeparator();
    addPointCommands(menu, workspace);
}

} // namespace marey::gui
