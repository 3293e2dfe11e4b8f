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
    note(drawables.models);
    for (const eval::ModelInstance &model : drawables.models) {
        for (const int joint : model.joints)
            isDrawn[joint] = true;
    }

    // Where the run of lit nodes that starts at each node ends.
    std::vector<int> ends(scene.nodeCount());
    for (const NodeId &id : workspace.selection().nodes) {
        const int index = scene.indexOf(id);
        ends[index] = isDrawn[index] ? index + 1 : scene.subtreeEnd(index);
    }
    std::vector<int> nodes;
    for (int node = 0, end = 0; node < scene.nodeCount(); ++node) {
        end = std::max(end, ends[node]);
        if (node < end)
            nodes.push_back(node);
    }
    return nodes;
}

} // namespace

Canvas::Canvas(Workspace &workspace, const Navigator &navigator, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_navigator(navigator),
      m_original(workspace),
      m_surface(Surface::create({[this] { return compose(); }, [this](const render::Statistics &cost) { finish(cost); },
                                 [this](const QString &cause) { emit failed(cause); }},
                                this))
{
    m_options.selectionColor = toColor(common::colors::selection);
    m_options.markerColor = toColor(common::colors::text);
    m_options.xAxisColor = toColor(common::colors::axes[0]);
    m_options.zAxisColor = toColor(common::colors::axes[2]);

    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_retry.setSingleShot(true);
    m_retry.setInterval(50);
    connect(&m_retry, &QTimer::timeout, this, &Canvas::redraw);
    connect(&workspace, &Workspace::frameChanged, this, &Canvas::refresh);
    connect(&workspace, &Workspace::selectionChanged, this, &Canvas::refresh);
    connect(&navigator, &Navigator::moved, this, &Canvas::redraw);
    for (const auto signal : {&document::LastRepair::changed, &document::LastRepair::showsGhostChanged})
        connect(&document::LastRepair::of(workspace), signal, this, &Canvas::redraw);
}

bool Canvas::isSupported()
{
    return QOpenGLContext().create();
}

void Canvas::setShowsGrid(bool shows)
{
    m_options.grid = shows;
    redraw();
}

void Canvas::setOnionSkin(std::optional<OnionSkin::Spacing> spacing)
{
    if (spacing)
        m_onionSkin.emplace(m_workspace, *spacing);
    else
        m_onionSkin.reset();
    redraw();
}

void Canvas::refresh()
{
    if (m_onionSkin)
        m_onionSkin->forget();
    redraw();
}

void Canvas::redraw()
{
    m_surface->redraw();
}

void Canvas::resizeEvent(QResizeEvent * /*event*/)
{
    m_surface->widget().resize(size());
}

Surface::Shot Canvas::compose()
{
    render::Options options = m_options;
    options.selected = highlightedNodes(m_workspace);
    if (m_onionSkin)
        options.ghosts = m_onionSkin->ghosts();
    if (std::optional<render::Ghost> original = m_original.ghost())
        options.ghosts.push_back(std::move(*original));
    options.pixelRatio = devicePixelRatio();
    return {m_workspace.drawables(), m_navigator.camera(), std::move(options)};
}

void Canvas::finish(const render::Statistics &cost)
{
    if (cost.lacksTextures)
        m_retry.start();
    if (!std::exchange(m_isThinned, cost.thinning > 1) && m_isThinned)
        emit thinned();
    emit drawn();
}

} // namespace marey::viewport
