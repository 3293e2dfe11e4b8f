#include "widgets/graph/Legend.h"

#include "model/scene/Capture.h"
#include "model/scene/Channels.h"
#include "widgets/common/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace marey::graph {

using namespace scene;
using namespace common;

Legend::Legend(GraphModel &model, QWidget *parent) : QWidget(parent), m_model(model)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    connect(&model, &GraphModel::changed, this, qOverload<>(&QWidget::update));
}

QString Legend::title() const
{
    const document::Selection &selection = m_model.workspace().selection();
    const Node *node = m_model.scene().find(selection.current());
    if (!node)
        return {};
    const QString name = fontMetrics().elidedText(node->name, Qt::ElideMiddle, 130);
    return selection.nodes.size() == 1 ? name
                                       : tr("%1 and %2 more").arg(name, QString::number(selection.nodes.size() - 1));
}

std::vector<Legend::Chip> Legend::chips() const
{
    const Scene &scene = m_model.scene();
    const int index = scene.indexOf(m_model.workspace().selection().current());
    if (index == Scene::noNode || m_model.scope() != GraphModel::Scope::Curves)
        return {};
    const NodeKind &kind = m_model.catalog().kindOf(scene.node(index));
    std::vector<Chip> all;
    int x = fontMetrics().horizontalAdvance(title()) + 14;
    int property = -1;
    for (const ChannelSpec &spec : kind.channels()) {
        const ChannelRef channel{scene.node(index).id, spec.name};
        if (!isAnimated(scene, channel) && std::ranges::find(m_model.channels(), channel) == m_model.channels().end())
            continue;
        // "Rotation X", "Y", "Z".
        const QString label =
            std::exchange(property, spec.property) == spec.property ? spec.label.right(1) : spec.label;
        const QRect place(x, 2, fontMetrics().horizontalAdvance(label) + 26, height() - 4);
        if (place.right() >= width())
            break;
        all.push_back({channel, label, place});
        x = place.right() + 4;
    }
    return all;
}

QRect Legend::placeOf(const QString &channel) const
{
    for (const Chip &chip : chips()) {
        if (chip.channel.channel == channel)
            return chip.place;
    }
    return {};
}

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colors::text);
    painter.drawText(rect().adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(title(), Qt::ElideRight, width() - 4));
    for (const Chip &chip : chips()) {
        const bool shown = std::ranges::find(m_model.channels(), chip.channel) != m_model.channels().end();
        const QColor color = channelColor(chip.channel.channel);
        painter.setPen(Qt::NoPen);
        painter.setBrush(shown ? colors::raised : colors::window);
        painter.drawRoundedRect(chip.place, 4, 4);
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(shown ? QBrush(color) : Qt::NoBrush);
        painter.drawEllipse(QPointF(chip.place.left() + 10, QRectF(chip.place).center().y()), 3, 3);
        painter.setPen(shown ? colors::text : colors::dimText);
        painter.drawText(chip.place.adjusted(18, 0, 0, 0), Qt::AlignVCenter, chip.label);
    }
}

void Legend::mousePressEvent(QMouseEvent *event)
{
    for (const Chip &chip : chips()) {
        if (!chip.place.contains(event->pos()))
            continue;
        document::Selection selection = m_model.workspace().selection();
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            selection.channels = m_model.channels();
            if (std::erase(selection.channels, chip.channel) == 0)
                selection.channels.push_back(chip.channel);
        } else {
            const bool alone = selection.channels == std::vector{chip.channel};
            selection = {{chip.channel.node}, alone ? std::vector<ChannelRef>() : std::vector{chip.channel}};
        }
        m_model.workspace().setSelection(selection);
        return;
    }
    event->ignore();
}

} // namespace marey::graph
