#include "widgets/graph/DopeSheet.h"

#include "model/scene/Channels.h"
#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"

#include <QPainter>

namespace marey::graph {

using namespace common;
using namespace scene;

namespace {

constexpr double rowHeight = 21;

/// A press that has already done its work.
class Click : public Tool
{
public:
    void move(QPointF, Qt::KeyboardModifiers) override {}
};

} // namespace

DopeSheet::DopeSheet(GraphModel &model, QWidget *parent) : KeyCanvas(model, 168, parent)
{
    setStatusTip(tr("Drag: move keys or select  ·  Click a name: open  ·  Double-click: key  ·  Right-drag: pan  ·  "
                    "Wheel: zoom, or scroll the names  ·  F: fit"));
    connect(&model, &GraphModel::changed, this, [this] {
        if (m_channels != this->model().channels())
            updateRows();
    });
    updateRows();
    DopeSheet::fitTo({});
}

void DopeSheet::updateRows()
{
    m_channels = model().channels();
    const int count = static_cast<int>(m_channels.size());
    const bool oneNode = count > 0 && m_channels.front().node == m_channels.back().node;
    m_rows.clear();
    if (count > 0)
        m_rows.push_back({Level::All, 0, count});
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && m_channels[end].node == m_channels[first].node)
            ++end;
        m_rows.push_back({Level::Node, first, end});
        for (int channel = first; channel < end && (oneNode || m_opened.contains(m_channels[first].node)); ++channel)
            m_rows.push_back({Level::Channel, channel, channel + 1});
    }
    scrollTo(m_scroll);
}

QString DopeSheet::label(const Row &row) const
{
    const ChannelRef &channel = m_channels[row.first];
    if (row.level == Level::All)
        return tr("All keys");
    return row.level == Level::Node ? model().scene().find(channel.node)->name
                                    : findChannel(model().scene(), model().catalog(), channel)->label;
}

QStringList DopeSheet::rowLabels() const
{
    QStringList labels;
    for (const Row &row : m_rows)
        labels << label(row);
    return labels;
}

QPointF DopeSheet::position(int row, double time) const
{
    return {timeAxis().pixel(time), plot().top() + (row + 0.5) * rowHeight - m_scroll};
}

int DopeSheet::rowAt(double y) const
{
    const int row = static_cast<int>(std::floor((y - plot().top() + m_scroll) / rowHeight));
    return row >= 0 && row < std::ssize(m_rows) ? row : -1;
}

bool DopeSheet::isInView(int row) const
{
    const double y = position(row, 0).y();
    return y > plot().top() - rowHeight && y < plot().bottom() + rowHeight;
}

void DopeSheet::addSpots(int row, std::vector<KeySpot> &spots) const
{
    const Axis axis = timeAxis();
    for (int channel = m_rows[row].first; channel < m_rows[row].end; ++channel) {
        const CurvePtr curve = model().curve(m_channels[channel]);
        for (std::size_t i = 0; curve && i < curve->keys.size(); ++i) {
            const double time = curve->keys[i].time;
            if (time >= axis.from && time <= axis.to)
                spots.push_back({position(row, time), &m_channels[channel], time});
        }
    }
}

std::vector<KeySpot> DopeSheet::keySpots() const
{
    std::vector<KeySpot> spots;
    for (int row = 0; row < std::ssize(m_rows); ++row) {
        if (isInView(row))
            addSpots(row, spots);
    }
    return spots;
}

edit::KeySet DopeSheet::keysAt(QPointF point) const
{
    const std::optional<KeySpot> nearest = nearestSpot(point);
    edit::KeySet keys;
    if (!nearest)
        return keys;
    std::vector<KeySpot> spots;
    addSpots(rowAt(nearest->at.y()), spots);
    for (const KeySpot &spot : spots) {
        if (std::abs(spot.time - nearest->time) <= sameTime)
            keys[*spot.channel].insert(spot.time);
    }
    return keys;
}

std::unique_ptr<Tool> DopeSheet::ownToolAt(QPointF point, Qt::KeyboardModifiers)
{
    const int at = rowAt(point.y());
    if (point.x() >= plot().left() || at < 0)
        return nullptr;
    const Row row = m_rows[at];
    if (row.level == Level::Node) {
        if (!m_opened.remove(m_channels[row.first].node))
            m_opened.insert(m_channels[row.first].node);
        updateRows();
    } else {
        model().selectKeys(
            edit::allKeys(model().scene(), {m_channels.begin() + row.first, m_channels.begin() + row.end}));
    }
    return std::make_unique<Click>();
}

void DopeSheet::keyAtPointer(QPointF point)
{
    const int at = rowAt(point.y());
    if (at < 0)
        return;
    const double time = model().scene().timing().snapped(timeAxis().value(point.x()));
    const std::vector<ChannelRef> channels(m_channels.begin() + m_rows[at].first, m_channels.begin() + m_rows[at].end);
    const edit::ChannelValues values = edit::valuesAt(model().scene(), model().context(), channels, time);
    edit::KeyEdit keyed{
        edit::setKeys(model().scene(), model().context(), values, time, model().workspace().keyStyle())};
    for (const ChannelRef &channel : channels)
        keyed.keys[channel] = {time};
    model().apply(tr("Set Keys"), keyed);
}

void DopeSheet::scrollTo(double offset)
{
    const double hidden = static_cast<double>(m_rows.size()) * rowHeight - plot().height();
    m_scroll = std::round(std::clamp(offset, 0.0, std::max(0.0, hidden)));
    redraw();
}

void DopeSheet::fitTo(const edit::KeySet &keys)
{
    KeyCanvas::fitTo(keys);
    if (keys.empty())
        scrollTo(0);
}

void DopeSheet::pan(QPointF pixels)
{
    scrollTo(m_scroll - pixels.y());
    KeyCanvas::pan(pixels);
}

void DopeSheet::zoom(QPointF about, double timeFactor, double valueFactor)
{
    if (about.x() < plot().left() || timeFactor == 1)
        scrollTo(m_scroll - 10 * rowHeight * std::log(valueFactor));
    else
        KeyCanvas::zoom(about, timeFactor, valueFactor);
}

void DopeSheet::paintRow(QPainter &painter, int row) const
{
    const Row &shown = m_rows[row];
    const QRectF band(0, position(row, 0).y() - rowHeight / 2, width(), rowHeight - 1);
    const bool isChannel = shown.level == Level::Channel;
    const QColor color = isChannel ? channelColor(m_channels[shown.first].channel) : colors::text;
    painter.fillRect(band, QColor(255, 255, 255, shown.level == Level::All ? 20 : isChannel ? 4 : 11));

    const double indent = isChannel ? 36 : shown.level == Level::Node ? 24 : 10;
    const QRectF name(indent, band.top(), plot().left() - indent - 6, band.height());
    painter.setPen(color);
    painter.drawText(name, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(label(shown), Qt::ElideRight, static_cast<int>(name.width())));
    if (shown.level == Level::Node) {
        const bool open = row + 1 < std::ssize(m_rows) && m_rows[row + 1].level == Level::Channel;
        const QPolygonF chevron(open ? QList<QPointF>{{-3, -1.5}, {0, 1.5}, {3, -1.5}}
                                     : QList<QPointF>{{-1.5, -3}, {1.5, 0}, {-1.5, 3}});
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colors::dimText, 1.4));
        painter.drawPolyline(chevron.translated(14, band.center().y()));
    }

    // One diamond for each pixel that has keys, marked as selected only if all of them are.
    std::vector<KeySpot> spots;
    addSpots(row, spots);
    std::map<int, bool> columns;
    for (const KeySpot &spot : spots)
        columns.try_emplace(static_cast<int>(spot.at.x()), true).first->second &=
            model().isSelected(*spot.channel, spot.time);
    for (const auto &[x, selected] : columns)
        drawKeyMark(painter, {x + 0.5, position(row, 0).y()}, colors::base, selected ? colors::key : color,
                    selected ? 5.8 : 5);
}

void DopeSheet::paintContent(QPainter &painter)
{
    if (m_rows.empty())
        paintHint(painter, tr("There are no keys here yet. Select a node and press K."));
    for (int row = 0; row < std::ssize(m_rows); ++row) {
        if (isInView(row))
            paintRow(painter, row);
    }
    const double whole = static_cast<double>(m_rows.size()) * rowHeight;
    if (whole > plot().height()) {
        const double scale = plot().height() / whole;
        painter.fillRect(
            QRectF(plot().left() - 4, plot().top() + m_scroll * scale, 3, std::max(8.0, plot().height() * scale)),
            colors::dimText);
    }
}

} // namespace marey::graph
