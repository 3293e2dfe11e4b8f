#include "widgets/tree/RowDrag.h"

#include "widgets/common/Theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace marey::tree {

using document::RowKind;
using document::SceneTreeModel;
using namespace scene;

namespace {

class DropMark : public QWidget
{
public:
    explicit DropMark(QWidget *parent) : QWidget(parent)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        hide();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(isEnabled() ? common::colors::accent : common::colors::error, 2));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -0.9), 3, 3);
    }
};

/// Empty after the last.
NodeId nextSibling(const Scene &scene, int index)
{
    const int next = scene.subtreeEnd(index);
    return next < scene.nodeCount() && scene.parentOf(next) == scene.parentOf(index) ? scene.node(next).id : NodeId();
}

} // namespace

RowDrag::RowDrag(document::Workspace &workspace, TreeView &view)
    : QObject(&view), m_workspace(workspace), m_view(view), m_mark(new DropMark(view.viewport()))
{
    view.installEventFilter(this);
    view.viewport()->installEventFilter(this);
    m_scroll.setInterval(30);
    connect(&m_scroll, &QTimer::timeout, this, &RowDrag::scrollAtEdges);
}

bool RowDrag::eventFilter(QObject *watched, QEvent *event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseButtonPress || type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)
        return watched != &m_view && handleMouse(*static_cast<QMouseEvent *>(event));
    if (m_state != State::Dragging || (type != QEvent::KeyPress && type != QEvent::ShortcutOverride))
        return false;
    if (type == QEvent::KeyPress && static_cast<QKeyEvent *>(event)->key() == Qt::Key_Escape) {
        stop();
        m_state = State::Cancelled;
    }
    event->accept();
    return true;
}

bool RowDrag::handleMouse(const QMouseEvent &event)
{
    m_pointer = event.position().toPoint();
    if (event.type() == QEvent::MouseButtonPress) {
        stop();
        const QModelIndex row = m_view.indexAt(m_pointer);
        const bool onNode = row.isValid() && SceneTreeModel::rowAt(row).kind == RowKind::Node &&
                            m_view.visualRect(row).contains(m_pointer);
        m_pressed = onNode && event.buttons() == Qt::LeftButton ? std::optional(m_pointer) : std::nullopt;
        return false;
    }
    if (!m_pressed)
        return false;
    if (event.type() == QEvent::MouseButtonRelease) {
        const State state = m_state;
        stop();
        m_pressed.reset();
        if (state == State::Dragging && m_view.viewport()->rect().contains(m_pointer))
            document::moveNodes(m_workspace, m_workspace.selection().nodes, targetAt(m_pointer).place);
        return state != State::Idle;
    }
    if (m_state == State::Idle && event.buttons() == Qt::LeftButton && !m_workspace.selection().nodes.empty() &&
        (m_pointer - *m_pressed).manhattanLength() >= QApplication::startDragDistance()) {
        m_state = State::Dragging;
        m_scroll.start();
    }
    if (m_state == State::Dragging)
        showTarget();
    return true;
}

RowDrag::Target RowDrag::targetAt(QPoint point) const
{
    const int width = m_view.viewport()->width();
    const auto line = [&](int left, int y) { return QRect(left, y - 1, width - left, 2); };
    QModelIndex row = m_view.indexAt(point);
    if (!row.isValid())
        return {{}, line(0, point.y())};
    const bool onNode = SceneTreeModel::rowAt(row).kind == RowKind::Node;
    while (SceneTreeModel::rowAt(row).kind != RowKind::Node)
        row = row.parent();

    const Scene &scene = m_workspace.scene();
    const int index = scene.indexOf(SceneTreeModel::rowAt(row).node);
    const Node &node = scene.node(index);
    const QRect rect = m_view.visualRect(row);
    const int edge = rect.height() / 4;
    if (onNode && point.y() < rect.top() + edge)
        return {{node.parent, node.id}, line(rect.left(), rect.top())};
    // Just below an open row is inside it.
    if (onNode && point.y() > rect.bottom() - edge && !m_view.isExpanded(row))
        return {{node.parent, nextSibling(scene, index)}, line(rect.left(), rect.bottom() + 1)};
    return {{node.id}, rect};
}

void RowDrag::showTarget()
{
    const Target target = targetAt(m_pointer);
    const bool inside = m_view.viewport()->rect().contains(m_pointer);
    const bool allowed = !edit::wouldMakeCycle(m_workspace.scene(), m_workspace.selection().nodes, target.place.parent);
    m_mark->setGeometry(target.mark);
    m_mark->setEnabled(allowed);
    m_mark->setVisible(inside);
    m_view.viewport()->setCursor(inside && allowed ? Qt::ClosedHandCursor : Qt::ForbiddenCursor);
}

void RowDrag::scrollAtEdges()
{
    constexpr int margin = 16;
    const int nearest = std::max(margin, std::min(m_pointer.y(), m_view.viewport()->height() - margin));
    QScrollBar &bar = *m_view.verticalScrollBar();
    bar.setValue(bar.value() + m_pointer.y() - nearest);
    showTarget();
}

void RowDrag::stop()
{
    m_state = State::Idle;
    m_scroll.stop();
    m_mark->hide();
    m_view.viewport()->unsetCursor();
}

} // namespace marey::tree
