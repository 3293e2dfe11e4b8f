#include "widgets/inspector/KeyButton.h"

#include "widgets/common/Marks.h"
#include "widgets/common/Theme.h"
#include "widgets/inspector/Layout.h"

namespace marey::inspector {

using namespace common;
using document::ChannelState;

namespace {

QString describe(ChannelState state)
{
    switch (state) {
    case ChannelState::Still:
        return KeyButton::tr("Not animated. Click to set a key.");
    case ChannelState::Captured:
        return KeyButton::tr("Captured. Click to key an offset here.");
    case ChannelState::Animated:
        return KeyButton::tr("Animated, with no key here. Click to set one.");
    case ChannelState::KeyedHere:
        return KeyButton::tr("Keyed here. Click to delete the key.");
    case ChannelState::Held:
        return KeyButton::tr("Changed but not keyed. Click to key it; moving the playhead drops it.");
    }
    return {};
}

} // namespace

KeyButton::KeyButton(QWidget *parent) : QAbstractButton(parent)
{
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setFocusPolicy(Qt::NoFocus);
    setAttribute(Qt::WA_Hover);
    setToolTip(describe(m_state));
    setStatusTip(tr("Click: set or delete a key at the playhead"));
}

void KeyButton::setState(ChannelState state)
{
    if (std::exchange(m_state, state) == state)
        return;
    setToolTip(describe(state));
    update();
}

QSize KeyButton::sizeHint() const
{
    return {keyButtonWidth, rowHeight};
}

void KeyButton::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    if (underMouse()) {
        painter.setBrush(colors::line);
        painter.drawRoundedRect(rect(), 4, 4);
    }
    const QPointF center = QRectF(rect()).center();
    switch (m_state) {
    case ChannelState::Still:
        return drawKeyMark(painter, center, colors::dimText.darker(underMouse() ? 80 : 130), Qt::transparent, 3.5);
    case ChannelState::Captured:
        return drawCaptureMark(painter, center, colors::captured);
    case ChannelState::Animated:
        return drawKeyMark(painter, center, colors::key, Qt::transparent);
    case ChannelState::KeyedHere:
        return drawKeyMark(painter, center, colors::key, colors::key);
    case ChannelState::Held:
        drawKeyMark(painter, center, colors::held, Qt::transparent, 6);
        return drawKeyMark(painter, center, colors::held, colors::held, 1.3);
    }
}

} // namespace marey::inspector
