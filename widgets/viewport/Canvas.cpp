#include "widgets/viewport/Canvas.h"

#include "widgets/common/Theme.h"

#include <QOpenGLContext>

namespace marey::viewport {

using document::Workspace;

namespace {

eval::Color toColor(const QColor &color)
{
    return {color.redF(), color.greenF(), color.blueF()};
}

/// The selected nodes. One with nothing of its own to see, such as a character, lights up its descendants.
std::vector<int> highlightedNodes(const Workspace &workspace)
{
    if (workspace.selection().nodes.empty())
        return {};
    const scene::Scene &scene = workspace.scene();
    const eval::Drawables &drawables = workspace.drawables();
    std::vector<bool> isDrawn(scene.nodeCount());
    const auto note = [&](const auto &things) {
        for (const auto &thing : things)
            isDrawn[thing.node] = true;
    };
    note(drawables.capsules);
    note(drawables.meshes);
    note(drawables.markers);

    std::vector<int> nodes;
    for (const scene::NodeId &id : workspace.selection().nodes) {
        const int index = scene.indexOf(id);
        const int end = isDrawn[index] ? index + 1 : scene.subtreeEnd(index);
        for (int node = index; node < end; ++node)
            nodes.push_back(node);
    }
    std::ranges::sort(nodes);
    return nodes;
}

} // namespace

Canvas::Canvas(Workspace &workspace, const Navigator &navigator, QWidget *parent)
    : QOpenGLWidget(parent), m_workspace(workspace), m_navigator(navigator), m_original(workspace)
{
    m_options.selectionColor = toColor(common::colors::selection);
    m_options.markerColor = toColor(common::colors::text);
    m_options.xAxisColor = toColor(common::colors::axes[0]);
    m_options.zAxisColor = toColor(common::colors::axes[2]);

    setAttribute(Qt::WA_TransparentForMouseEvents);
    // Every pixel is drawn each time, so Qt need not clear them first.
    setUpdateBehavior(PartialUpdate);
    connect(&workspace, &Workspace::frameChanged, this, &Canvas::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &Canvas::refresh);
    connect(&navigator, &Navigator::moved, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&document::LastRepair::changed, &document::LastRepair::showsGhostChanged})
        connect(&document::LastRepair::of(workspace), signal, this, qOverload<>(&QWidget::update));
}

Canvas::~Canvas()
{
    releaseRenderer();
}

bool Canvas::isSupported()
{
    return QOpenGLContext().create();
}

void Canvas::setShowsGrid(bool shows)
{
    m_options.grid = shows;
    update();
}

void Canvas::setShowsOnionSkin(bool shows)
{
    if (shows)
        m_onionSkin.emplace(m_workspace);
    else
        m_onionSkin.reset();
    update();
}

void Canvas::refresh()
{
    if (m_onionSkin)
        m_onionSkin->forget();
    update();
}

void Canvas::initializeGL()
{
    auto renderer = render::Renderer::create();
    if (!renderer) {
        emit failed(renderer.error().cause);
        return;
    }
    m_renderer = std::move(*renderer);
    m_contextEnding = connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseRenderer);
}

void Canvas::paintGL()
{
    if (!m_renderer)
        return;
    m_options.selected = highlightedNodes(m_workspace);
    m_options.ghosts = m_onionSkin ? m_onionSkin->ghosts() : std::vector<render::Ghost>();
    if (std::optional<render::Ghost> original = m_original.ghost())
        m_options.ghosts.push_back(std::move(*original));
    m_options.pixelRatio = devicePixelRatio();
    const int thinning =
        m_renderer->render(m_workspace.drawables(), m_navigator.camera(), size() * devicePixelRatio(), m_options)
            .thinning;
    if (std::exchange(m_thinning, thinning) != thinning && thinning > 1)
        emit thinned(thinning);
}

void Canvas::releaseRenderer()
{
    disconnect(m_contextEnding);
    makeCurrent();
    m_renderer.reset();
    doneCurrent();
}

} // namespace marey::viewport
