#include "widgets/viewport/overlay/Trails.h"

#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"
#include "widgets/viewport/KeyedFrames.h"
#include "widgets/viewport/overlay/Strokes.h"

#include <set>

namespace marey::viewport {

namespace colors = common::colors;

namespace {

constexpr int mostFrames = 241;
constexpr std::size_t mostTrails = 8;

Vector3 tracedPoint(const eval::Frame &frame, int node)
{
    const scene::ChannelSpec *tip = frame.compiled().node(node).kind->channel("tip.x");
    const bool tracesTip = tip && frame.compiled().scene().childrenOf(node).empty();
    return frame.world(node) * (tracesTip ? frame.vector(node, tip->slot) : Vector3::Zero());
}

/// Leaves out the dots that would run into each other.
void paintRun(QPainter &painter, const QPolygonF &run, const QColor &color)
{
    stroke(painter, run, faded(color, 0.8), 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    std::optional<QPointF> last;
    for (const QPointF &point : run) {
        if (last && length(point - *last) < 4.5)
            continue;
        painter.drawEllipse(point, 1.8, 1.8);
        last = point;
    }
}

} // namespace

Trails::Trails(const document::Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    const auto forget = [this] { m_places.clear(); };
    connect(&workspace.document(), &document::Document::sceneChanged, this, forget);
    connect(&workspace, &document::Workspace::selectionChanged, this, forget);
}

FrameRange Trails::frames() const
{
    const FrameRange marked = m_workspace.scene().timing().markedFrames();
    if (marked.count() <= mostFrames)
        return marked;
    const int first =
        std::clamp(m_workspace.frameNumber() - mostFrames / 2, marked.first, marked.last - mostFrames + 1);
    return {first, first + mostFrames - 1};
}

std::vector<int> Trails::nodes() const
{
    const std::span<const NodeId> selected = m_workspace.selection().nodes;
    std::vector<int> indices;
    for (const NodeId &id : selected.last(std::min(selected.size(), mostTrails)))
        indices.push_back(m_workspace.scene().indexOf(id));
    return indices;
}

const std::vector<Vector3> &Trails::placesAt(int frame)
{
    const auto [entry, isNew] = m_places.try_emplace(frame);
    if (isNew) {
        m_frame.evaluate(m_workspace.frame().compiled(), m_workspace.scene().timing().timeOf(frame));
        for (const int node : nodes())
            entry->second.push_back(tracedPoint(m_frame, node));
    }
    return entry->second;
}

void Trails::paint(QPainter &painter, const Screen &screen)
{
    const FrameRange range = frames();
    const int now = m_workspace.frameNumber();
    const std::vector<int> traced = nodes();
    for (int trail = 0; trail < std::ssize(traced); ++trail) {
        const auto paintFrames = [&](int first, int last, const QColor &color) {
            QPolygonF run;
            for (int frame = first; frame <= last; ++frame) {
                if (const std::optional<QPointF> point = screen.camera.project(placesAt(frame)[trail], screen.size))
                    run << *point;
                else
                    paintRun(painter, std::exchange(run, {}), color);
            }
            paintRun(painter, run, color);
        };
        paintFrames(range.first, std::min(now, range.last), colors::held);
        paintFrames(std::max(now, range.first), range.last, colors::captured.lighter(115));
    }
    for (const KeyMark &key : keyMarks()) {
        if (screen.isInFront(key.place))
            common::drawKeyMark(painter, screen.at(key.place), colors::base, colors::key, 5.5);
    }
    for (const int node : traced) {
        if (const Vector3 here = tracedPoint(m_workspace.frame(), node); screen.isInFront(here))
            drawDot(painter, screen.at(here), 3, Qt::white);
    }
}

std::vector<Trails::KeyMark> Trails::keyMarks()
{
    const std::vector<int> traced = nodes();
    std::vector<KeyMark> marks;
    for (int trail = 0; trail < std::ssize(traced); ++trail) {
        for (const int frame : keyedFrames(m_workspace.frame().compiled(), traced[trail], frames()))
            marks.push_back({traced[trail], frame, placesAt(frame)[trail]});
    }
    return marks;
}

} // namespace marey::viewport
