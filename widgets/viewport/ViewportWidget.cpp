#include "widgets/viewport/ViewportWidget.h"

#include "widgets/common/HoverFocus.h"
#include "widgets/common/Theme.h"
#include "widgets/render/passes/Lighting.h"
#include "widgets/viewport/AxisTriad.h"
#include "widgets/viewport/CameraActions.h"
#include "widgets/viewport/Canvas.h"
#include "widgets/viewport/Picking.h"
#include "widgets/viewport/tools/CameraTools.h"
#include "widgets/viewport/tools/MenuTool.h"
#include "widgets/viewport/tools/Posing.h"
#include "widgets/viewport/tools/SelectTool.h"
#include "widgets/viewport/tools/ToolStrip.h"
#include "widgets/viewport/tools/Toolbox.h"

#include <QAction>
#include <QLabel>
#include <QSurfaceFormat>

namespace marey::viewport {

namespace {

/// Whenever an edit changes how many lights are too many.
void reportExcessLights(document::Workspace &workspace, const QObject &context)
{
    const auto report = [&workspace, said = QString()](const scene::SceneChange &change) mutable {
        const auto isLight = [&](int node) { return change.after.node(node).type == u"light"; };
        if (std::ranges::none_of(change.nodes, isLight) && (!change.hierarchy || said.isEmpty()))
            return;
        const QString why = render::whyTooMany(workspace.drawables().lights);
        if (std::exchange(said, why) != why && !why.isEmpty())
            emit workspace.message(why.left(1).toUpper() + why.mid(1) + '.');
    };
    QObject::connect(&workspace.document(), &document::Document::sceneChanged, &context, report);
}

} // namespace

void prepareOpenGL()
{
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
}

ViewportWidget::ViewportWidget(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent), m_workspace(workspace), m_navigator(std::make_unique<Navigator>(workspace))
{
    setAccessibleName(tr("Viewport"));
    setMinimumSize(160, 120);
    setContextMenuPolicy(Qt::PreventContextMenu);
    common::focusOnHover(*this);

    if (Canvas::isSupported()) {
        m_canvas = new Canvas(workspace, *m_navigator, this);
        connect(m_canvas, &Canvas::failed, this, &ViewportWidget::showFailure, Qt::QueuedConnection);
        connect(
            m_canvas, &Canvas::thinned, this,
            [&workspace] {
                emit workspace.message(
                    tr("To stay quick, the viewport leaves out some particles. A render has them all."));
            },
            Qt::QueuedConnection);
    }
    createOverlay();
    createActions();
    reportExcessLights(workspace, *this);
    if (!m_canvas)
        showFailure(tr("OpenGL 3.3 is needed, but this display does not offer it"));

    auto *tools = new Toolbox(*this);
    m_startPath = addPosingTools(*this, *tools, workspace, *m_navigator);
    tools->add(std::make_unique<SelectTool>(workspace, *m_navigator));
    tools->add(std::make_unique<MenuTool>(workspace, *m_navigator,
                                          [this](QPoint at) { emit customContextMenuRequested(at); }));
    tools->add(std::make_unique<OrbitTool>(*m_navigator));
    tools->add(std::make_unique<PanTool>(*m_navigator));
}

ViewportWidget::~ViewportWidget() = default;

void ViewportWidget::createOverlay()
{
    m_triad = new AxisTriad(*m_navigator, this);
    m_hint = new QLabel(this);
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setMargin(16);
    m_hint->setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&m_workspace.document(), &document::Document::sceneChanged, this, &ViewportWidget::updateHint);
    updateHint();
}

void ViewportWidget::createActions()
{
    const auto add = [&](const QString &text, const QString &icon, const QKeySequence &shortcut, const QString &tip) {
        QAction *action = addAction(common::icon(icon), text, shortcut);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setStatusTip(tip);
        return action;
    };
    connect(add(tr("&Frame Selection"), "fit", Qt::Key_F, tr("Fill the viewport with what is selected")),
            &QAction::triggered, this, &ViewportWidget::frameSelection);
    connect(add(tr("Frame &All"), "camera", Qt::Key_A, tr("Fill the viewport with the whole scene")),
            &QAction::triggered, this, &ViewportWidget::frameAll);

    QAction *follow = add(tr("F&ollow Selection"), "follow", Qt::SHIFT | Qt::Key_F,
                          tr("Move the camera with what is selected, or else with the first character"));
    follow->setCheckable(true);
    connect(follow, &QAction::toggled, m_navigator.get(), &Navigator::setFollows);
    connect(m_navigator.get(), &Navigator::followsChanged, follow, &QAction::setChecked);

    QAction *grid = add(tr("Show &Grid"), "grid", Qt::Key_G, tr("Draw lines and axes on the ground"));
    grid->setCheckable(true);
    grid->setChecked(true);
    if (m_canvas)
        connect(grid, &QAction::toggled, m_canvas, &Canvas::setShowsGrid);
    addCameraActions(*this, m_workspace, *m_navigator, m_canvas);
}

void ViewportWidget::updateHint()
{
    const auto say = [&](const QString &title, const QString &advice) {
        m_hint->setText(
            QString("<p style='font-size: large; color: %1'>%2</p><p style='color: %3'>%4</p>")
                .arg(common::colors::text.name(), title, common::colors::dimText.name(), advice.toHtmlEscaped()));
    };
    const bool isEmpty = m_workspace.scene().nodeCount() == 0;
    if (!m_failure.isEmpty())
        say(tr("The scene cannot be drawn"), tr("%1. Everything else still works.").arg(m_failure));
    else if (isEmpty)
        say(tr("The scene is empty"), tr("Start from the Add menu or File > Examples, or open a motion capture."));
    m_hint->setVisible(isEmpty || !m_failure.isEmpty());
}

void ViewportWidget::showFailure(const QString &cause)
{
    m_failure = cause;
    m_triad->hide();
    if (m_canvas)
        m_canvas->hide();
    updateHint();
}

void ViewportWidget::frameSelection()
{
    m_navigator->frameSelection();
}

void ViewportWidget::frameAll()
{
    m_navigator->frameAll();
}

void ViewportWidget::drawPath()
{
    // The ground should hold still under the pointer, and the follower is about to jump.
    setFollowsSelection(false);
    setFocus();
    m_startPath();
}

NodeId ViewportWidget::nodeAt(const QPointF &point) const
{
    const std::optional<int> node =
        QRectF(rect()).contains(point)
            ? pick(m_workspace.drawables(), m_navigator->camera(), point, m_navigator->size())
            : std::nullopt;
    return node ? m_workspace.scene().node(*node).id : NodeId();
}

bool ViewportWidget::followsSelection() const
{
    return m_navigator->follows();
}

void ViewportWidget::setFollowsSelection(bool follows)
{
    m_navigator->setFollows(follows);
}

render::Orbit ViewportWidget::orbit() const
{
    return m_navigator->orbit();
}

void ViewportWidget::setOrbit(const render::Orbit &orbit)
{
    m_navigator->setOrbit(orbit);
}

std::optional<QPointF> ViewportWidget::project(const kinematics::Vector3 &worldPoint) const
{
    return m_navigator->camera().project(worldPoint, size());
}

QImage ViewportWidget::grabPicture()
{
    return m_failure.isEmpty() ? m_canvas->picture() : QImage();
}

void ViewportWidget::resizeEvent(QResizeEvent * /*event*/)
{
    if (m_canvas)
        m_canvas->setGeometry(rect());
    const int triadTop = height() - m_triad->height() - 6;
    const QRect strip = findChild<ToolStrip *>()->geometry();
    m_triad->move(triadTop > strip.bottom() ? 6 : strip.right(), triadTop);
    m_hint->setGeometry(0, 0, width(), 2 * height() / 3);
    m_navigator->setSize(size());
}

void ViewportWidget::wheelEvent(QWheelEvent *event)
{
    constexpr double factorPerNotch = 0.85;
    const double notches = event->angleDelta().y() / static_cast<double>(QWheelEvent::DefaultDeltasPerStep);
    m_navigator->moveView(orbit().zoomed(std::pow(factorPerNotch, notches), event->position(), size()));
}

} // namespace marey::viewport
