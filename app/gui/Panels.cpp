#include "app/gui/Panels.h"

#include "app/gui/AddMenu.h"
#include "app/gui/AnimationPanel.h"
#include "app/gui/Banner.h"
#include "app/gui/NodeActions.h"
#include "app/gui/PoseMenu.h"
#include "widgets/clips/ClipsPanel.h"
#include "widgets/common/Actions.h"
#include "widgets/inspector/Inspector.h"
#include "widgets/mapping/MappingPanel.h"
#include "widgets/poses/PosesPanel.h"
#include "widgets/problems/ProblemsPanel.h"
#include "widgets/tree/TreePanel.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QRegularExpression>
#include <QScreen>
#include <QSettings>
#include <QShowEvent>
#include <QVBoxLayout>

namespace marey::gui {

namespace {

constexpr int layoutVersion = 1;

/// On X11, Qt may ask where a new window is just as the window manager has put it in a frame that is still at 0,0.
/// Nothing corrects that answer later, and it would be saved as the panel's place.
class Dock : public QDockWidget
{
public:
    using QDockWidget::QDockWidget;

protected:
    void showEvent(QShowEvent *event) override
    {
        if (!event->spontaneous())
            m_placeShownAt = pos();
        QDockWidget::showEvent(event);
    }

    void paintEvent(QPaintEvent *event) override
    {
        if (const QPoint place = std::exchange(m_placeShownAt, {}); !place.isNull() && isFloating() && pos().isNull())
            move(place);
        QDockWidget::paintEvent(event);
    }

private:
    QPoint m_placeShownAt;
};

} // namespace

Panels::Panels(Session &session, QMainWindow &window)
    : QObject(&window),
      m_session(session),
      m_window(window),
      m_banner(new Banner(&window)),
      m_viewport(new viewport::ViewportWidget(session.workspace, &window))
{
    auto *centre = new QWidget(&window);
    auto *column = new QVBoxLayout(centre);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_banner);
    column->addWidget(m_viewport, 1);
    window.setCentralWidget(centre);
    window.setDockNestingEnabled(true);
    window.setCorner(Qt::TopLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::TopRightCorner, Qt::RightDockWidgetArea);
    window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    auto *tree = new tree::TreePanel(session.workspace);
    auto *animation = new AnimationPanel(session);
    m_docks = {makeDock("tree", tr("Scene"), tree),
               makeDock("inspector", tr("Inspector"), new inspector::Inspector(session.workspace)),
               makeDock("animation", tr("Animation"), animation)};
    window.addActions(animation->windowActions());
    m_problems = makeDock("problems", tr("Problems"), new problems::ProblemsPanel(session.workspace, session.jobs));
    connect(&document::Problems::of(session.workspace), &document::Problems::visited, &session.playback,
            [&session] { session.playback.setPlaying(false); });

    m_clips = new clips::ClipsPanel(session.workspace);
    m_clipsDock = makeDock("clips", tr("Clips"), m_clips);
    connect(m_clips, &clips::ClipsPanel::played, &session.playback, [&session] { session.playback.setPlaying(true); });

    m_mapping = new mapping::MappingPanel(session.workspace);
    m_mappingDock = makeDock("mapping", tr("Mapping"), m_mapping);

    QAction *frame = common::makeAction(tree, {.text = tr("Frame from Tree"), .shortcuts = {Qt::Key_F}},
                                        [this] { m_viewport->frameSelection(); });
    frame->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    tree->addAction(frame);
    wirePoses(*tree);
    wireNodeActions(*tree);
    m_viewport->setFocus();
}

void Panels::wirePoses(tree::TreePanel &tree)
{
    auto *poses = new poses::PosesPanel(m_session.workspace);
    m_posesDock = makeDock("poses", tr("Poses"), poses);
    m_poseMenu = new PoseMenu(m_session.workspace, &m_window);
    for (QWidget *view : std::array<QWidget *, 3>{m_window.centralWidget(), &tree, poses})
        view->addActions(m_poseMenu->viewActions());
    connect(m_poseMenu, &PoseMenu::started, this, [this] {
        m_session.playback.setPlaying(false);
        m_session.workspace.setTime(0);
    });
    connect(m_poseMenu, &PoseMenu::breakdownWanted, this, [this] { showUnderTree(*m_posesDock); });
    connect(m_poseMenu, &PoseMenu::saveWanted, poses, [this, poses] {
        showUnderTree(*m_posesDock);
        poses->savePose();
    });
}

void Panels::wireNodeActions(tree::TreePanel &tree)
{
    m_nodeActions = new NodeActions(m_session.workspace, this);
    m_addMenu = new AddMenu(m_session.workspace, *m_viewport, &m_window);
    m_contextMenu = new QMenu(&m_window);
    m_contextMenu->setObjectName("nodeMenu");
    m_contextMenu->addMenu(m_addMenu);
    m_contextMenu->addMenu(m_poseMenu);
    m_contextMenu->addSeparator();
    m_contextMenu->addActions(m_nodeActions->all());
    tree.setContextActions(m_contextMenu->actions());
    offerContextMenu(*m_viewport);
    m_window.centralWidget()->addActions(m_nodeActions->viewActions());
    const auto showTree = [this, &tree] {
        m_docks.first()->show();
        m_docks.first()->raise();
        tree.activateWindow();
    };
    connect(m_nodeActions, &NodeActions::renameWanted, &tree, [showTree, &tree] {
        showTree();
        tree.renameCurrent();
    });
    connect(m_nodeActions, &NodeActions::channelsWanted, &tree, [this, &tree] {
        m_docks.first()->show();
        tree.toggleChannels(m_session.workspace.selection().nodes);
    });
    m_find = common::makeAction(
        this, {tr("&Find"), tr("Filter the tree by a node's name"), {QKeySequence::Find}, "search"}, [showTree, &tree] {
            showTree();
            tree.focusFilter();
        });
}

void Panels::offerContextMenu(QWidget &view)
{
    connect(&view, &QWidget::customContextMenuRequested, m_contextMenu,
            [this, &view](QPoint at) { m_contextMenu->popup(view.mapToGlobal(at)); });
}

QDockWidget *Panels::makeDock(const QString &name, const QString &title, QWidget *content)
{
    auto *dock = new Dock(title, &m_window);
    dock->setObjectName(name);
    dock->setWidget(content);
    // Qt would bring it back behind the others in its tabs.
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    return dock;
}

QDockWidget *Panels::makeViewportDock(int number)
{
    auto *view = new viewport::ViewportWidget(m_session.workspace);
    QDockWidget *dock = makeDock(QString("viewport%1").arg(number), tr("Viewport %1").arg(number), view);
    offerContextMenu(*view);
    dock->setAttribute(Qt::WA_DeleteOnClose);
    dock->setProperty("number", number);
    dock->addActions(m_nodeActions->viewActions() + m_poseMenu->viewActions());
    m_window.addDockWidget(Qt::TopDockWidgetArea, dock);
    return dock;
}

QList<QDockWidget *> Panels::viewportDocks() const
{
    return m_window.findChildren<QDockWidget *>(QRegularExpression("^viewport"));
}

void Panels::showProblems()
{
    m_problems->show();
    m_problems->raise();
}

void Panels::showUnderTree(QDockWidget &dock)
{
    const bool wasHidden = dock.isHidden();
    dock.show();
    dock.raise();
    if (wasHidden)
        m_window.resizeDocks({&dock}, {m_window.height() * (&dock == m_clipsDock ? 45 : 30) / 100}, Qt::Vertical);
}

void Panels::showClips()
{
    showUnderTree(*m_clipsDock);
}

void Panels::frameTakes() const
{
    for (const viewport::ViewportWidget *view : m_window.findChildren<viewport::ViewportWidget *>()) {
        if (!view->navigator().cameraView())
            view->navigator().frameTake();
    }
}

void Panels::showMapping()
{
    m_mappingDock->show();
    m_mappingDock->raise();
}

void Panels::addViewport()
{
    int number = 2;
    for (const QDockWidget *dock : viewportDocks())
        number = std::max(number, dock->property("number").toInt() + 1);
    QDockWidget *dock = makeViewportDock(number);
    dock->setFloating(true);
    dock->setGeometry(QRect(m_viewport->mapToGlobal(QPoint(20, 20) * number), QSize(560, 400)));
    dock->show();

    // Docked at the height of its window, it would squeeze all that is below it: it takes half the main viewport's.
    const auto share = [this, dock, half = m_viewport->height() / 2, below = m_docks.last()->height()] {
        if (dock->isFloating() || m_window.dockWidgetArea(dock) != Qt::TopDockWidgetArea)
            return;
        m_window.resizeDocks({dock}, {half}, Qt::Vertical);
        if (!m_docks.last()->isFloating() && m_window.dockWidgetArea(m_docks.last()) == Qt::BottomDockWidgetArea)
            m_window.resizeDocks({m_docks.last()}, {below}, Qt::Vertical);
    };
    connect(dock, &QDockWidget::topLevelChanged, dock, share, Qt::QueuedConnection);
}

void Panels::resetLayout()
{
    qDeleteAll(viewportDocks());
    const std::array areas{Qt::LeftDockWidgetArea, Qt::RightDockWidgetArea, Qt::BottomDockWidgetArea};
    for (int i = 0; i < m_docks.size(); ++i) {
        m_window.addDockWidget(areas[i], m_docks[i]);
        m_docks[i]->setFloating(false);
        m_docks[i]->show();
    }
    for (QDockWidget *dock : {m_problems, m_mappingDock}) {
        dock->setFloating(false);
        m_window.tabifyDockWidget(m_docks[1], dock);
        dock->hide();
    }
    m_clipsDock->setFloating(false);
    m_window.splitDockWidget(m_docks[0], m_clipsDock, Qt::Vertical);
    m_clipsDock->hide();
    m_posesDock->setFloating(false);
    m_window.splitDockWidget(m_docks[0], m_posesDock, Qt::Vertical);
    m_posesDock->hide();
    m_window.resizeDocks({m_docks[0], m_docks[1]}, {250, 310}, Qt::Horizontal);
    m_window.resizeDocks({m_docks[2]}, {m_window.height() * 38 / 100}, Qt::Vertical);
}

void Panels::restoreLayout()
{
    const QSettings settings;
    if (!m_window.restoreGeometry(settings.value("layout/geometry").toByteArray()))
        m_window.resize(QSize(1560, 940).boundedTo(m_window.screen()->availableSize() - QSize(16, 40)));
    resetLayout();
    for (const QString &number : settings.value("layout/viewports").toStringList())
        makeViewportDock(number.toInt());
    // Qt would show the floating ones now, when there is no window yet for a window manager to keep them above.
    const QList<QDockWidget *> all = m_window.findChildren<QDockWidget *>();
    for (QDockWidget *dock : all)
        dock->setAttribute(Qt::WA_DontShowOnScreen);
    m_window.restoreState(settings.value("layout/docks").toByteArray(), layoutVersion);
    for (QDockWidget *dock : all) {
        if (dock->isFloating() && dock->isVisible()) {
            dock->hide();
            m_waiting << dock;
        }
        dock->setAttribute(Qt::WA_DontShowOnScreen, false);
    }
}

void Panels::showFloating()
{
    for (QDockWidget *dock : std::exchange(m_waiting, {}))
        dock->show();
}

void Panels::saveLayout() const
{
    QStringList numbers;
    for (const QDockWidget *dock : viewportDocks())
        numbers << dock->property("number").toString();
    QSettings settings;
    settings.setValue("layout/geometry", m_window.saveGeometry());
    settings.setValue("layout/viewports", numbers);
    settings.setValue("layout/docks", m_window.saveState(layoutVersion));
}

} // namespace marey::gui
