#include "widgets/graph/Legend.h"

#include "model/scene/Channels.h"
#include "widgets/common/Ruler.h"
#include "widgets/common/Theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace marey::graph {

using namespace scene;
using namespace common;

namespace {

constexpr int legendRowHeight = 17;

} // namespace

Legend::Legend(GraphModel &model, QWidget *parent) : QWidget(parent), m_model(model)
{
    setFont(scaleFont(font()));
    setFixedWidth(fontMetrics().horizontalAdvance('0') * 17);
    setAccessibleName(tr("Legend"));
    setStatusTip(tr("Click: show a curve alone, or all again  ·  Shift+click: add or remove  ·  Wheel: scroll"));
    connect(&model, &GraphModel::changed, this, &Legend::refresh);
    refresh();
}

void Legend::refresh()
{
    const Scene &scene = m_model.scene();
    const std::set<ChannelRef> shown(m_model.channels().begin(), m_model.channels().end());
    m_rows.clear();
    for (const NodeId &id :
         m_model.scope() == GraphModel::Scope::Curves ? m_model.workspace().selection().nodes : std::vector<NodeId>()) {
        const Node *node = scene.find(id);
        if (!node)
            continue;
        m_rows.push_back({{id}, node->name});
        const std::vector<ChannelRef> animated = animatedChannels(scene, m_model.catalog(), scene.indexOf(id));
        for (const ChannelSpec &spec : m_model.catalog().kindOf(*node).channels()) {
            if (const ChannelRef channel{id, spec.name};
                shown.contains(channel) || std::ranges::count(animated, channel) > 0)
                m_rows.push_back({channel, spec.label, shown.contains(channel)});
        }
    }
    setVisible(!m_rows.empty());
    scrollTo(m_scroll);
}

void Legend::scrollTo(int offset)
{
    m_scroll = std::clamp(offset, 0, std::max(0, static_cast<int>(m_rows.size()) * legendRowHeight + 6 - height()));
    update();
}

QRect Legend::rectOf(int row) const
{
    return {0, 3 + row * legendRowHeight - m_scroll, width(), legendRowHeight};
}

const Legend::Row *Legend::rowAt(QPoint point) const
{
    const int row = (point.y() - rectOf(0).top()) / legendRowHeight;
    return row >= 0 && row < std::ssize(m_rows) ? &m_rows[row] : nullptr;
}

QRect Legend::placeOf(const ChannelRef &channel) const
{
    const auto found = std::ranges::find(m_rows, channel, &Row::channel);
    return found == m_rows.end() ? QRect() : rectOf(static_cast<int>(found - m_rows.begin()));
}

QStringList Legend::labels() const
{
    QStringList all;
    for (const Row &row : m_rows)
        all << row.label;
    return all;
}

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto paintNode = [&](const QString &name, const QRect &band) {
        painter.fillRect(band, colors::raised);
        painter.setPen(colors::text);
        painter.drawText(band.adjusted(6, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(name, Qt::ElideLeft, width() - 12));
    };
    const int first = m_scroll / legendRowHeight;
    for (int at = first; at < std::ssize(m_rows) && rectOf(at).top() < height(); ++at) {
        const Row &row = m_rows[at];
        if (row.channel.channel.isEmpty()) {
            paintNode(row.label, rectOf(at));
            continue;
        }
        const QColor color = channelColor(row.channel.channel);
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(row.isShown ? QBrush(color) : Qt::NoBrush);
        painter.drawEllipse(QPointF(11, QRectF(rectOf(at)).center().y()), 3, 3);
        painter.setPen(row.isShown ? colors::text : colors::dimText);
        painter.drawText(rectOf(at).adjusted(20, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(row.label, Qt::ElideMiddle, width() - 26));
    }
    // The node of the top rows stays in sight.
    if (const Node *node = m_scroll > 0 ? m_model.scene().find(m_rows[first].channel.node) : nullptr)
        paintNode(node->name, {0, 0, width(), legendRowHeight});
    if (const double whole = static_cast<double>(m_rows.size()) * legendRowHeight + 6; whole > height())
        painter.fillRect(
            QRectF(width() - 3, m_scroll * height() / whole, 3, std::max(8.0, height() * height() / whole)),
            colors::dimText);
}

void Legend::mousePressEvent(QMouseEvent *event)
{
    const Row *row = rowAt(event->pos());
    if (!row)
        return;
    const ChannelRef channel = row->channel;
    document::Selection selection = m_model.workspace().selection();
    if (channel.channel.isEmpty()) {
        selection = {{channel.node}};
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        selection.channels = m_model.channels();
        if (std::erase(selection.channels, channel) == 0)
            selection.channels.push_back(channel);
    } else {
        const bool alone = selection.channels == std::vector{channel};
        selection = {{channel.node}, alone ? std::vector<ChannelRef>() : std::vector{channel}};
    }
    m_model.workspace().setSelection(selection);
}

void Legend::wheelEvent(QWheelEvent *event)
{
    scrollTo(m_scroll - 2 * legendRowHeight * event->angleDelta().y() / QWheelEvent::DefaultDeltasPerStep);
}

void Legend::resizeEvent(QResizeEvent *)
{
    scrollTo(m_scroll);
}

bool Legend::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto &help = *static_cast<QHelpEvent *>(event);
    const Row *row = rowAt(help.pos());
    const Node *node = row ? m_model.scene().find(row->channel.node) : nullptr;
    const QString name = !node                            ? QString()
                         : row->channel.channel.isEmpty() ? node->name
                                                          : node->name + ": " + row->label;
    QToolTip::showText(help.globalPos(), node ? "<nobr>" + name.toHtmlEscaped() + "</nobr>" : QString(), this);
    return true;
}

} // namespace marey::graph
