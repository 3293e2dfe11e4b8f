#include "widgets/graph/KeyCanvas.h"

#include "model/edit/keys/KeyTransforms.h"
#include "widgets/common/HoverFocus.h"
#include "widgets/common/Ruler.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/tools/BoxSelectTool.h"
#include "widgets/graph/tools/MoveKeysTool.h"
#include "widgets/graph/tools/ScaleKeysTool.h"
#include "widgets/graph/tools/ViewTools.h"

#include <QMouseEvent>
#include <QPainter>

namespace marey::graph {

using namespace common;

namespace {

constexpr double rulerHeight = 22;
/// How near, in pixels, a press must be.
constexpr double pickRadius = 8;

} // namespace

Interval zoomed(Interval view, double fixed, double factor)
{
    const double span = (view.max - view.min) / factor;
    if ((factor > 1 && span < 1e-6 * std::max(1.0, std::abs(fixed))) || (factor < 1 && span > 1e9))
        return view;
    return {fixed + (view.min - fixed) / factor, fixed + (view.max - fixed) / factor};
}

KeyCanvas::KeyCanvas(GraphModel &model, double leftMargin, QWidget *parent)
    : QWidget(parent), m_model(model), m_leftMargin(leftMargin)
{
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);
    focusOnHover(*this);
    const document::Workspace &workspace = model.workspace();
    connect(&model, &GraphModel::changed, this, &KeyCanvas::redraw);
    connect(&model, &GraphModel::channelsChosen, this, [this] { fitTo({}); });
    connect(&workspace, &document::Workspace::timeChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        if (change.before.timing().length != change.after.timing().length)
            fitTo({});
    });
}

KeyCanvas::~KeyCanvas()
{
    // Ending a drag changes the model, and by now there is nothing left to fit or draw.
    m_model.disconnect(this);
}

QRectF KeyCanvas::plot() const
{
    return {m_leftMargin, rulerHeight, std::max(1.0, width() - m_leftMargin), std::max(1.0, height() - rulerHeight)};
}

Axis KeyCanvas::timeAxis() const
{
    return {m_times.min, m_times.max, plot().left(), plot().right()};
}

void KeyCanvas::setTimeUnit(TimeUnit unit)
{
    m_unit = unit;
    redraw();
}

double KeyCanvas::valueAt(const ChannelRef &, double) const
{
    return 0;
}

void KeyCanvas::fitTo(const edit::KeySet &keys)
{
    const Timing &timing = m_model.scene().timing();
    Interval span = edit::timeSpan(keys.empty() ? edit::allKeys(m_model.scene(), m_model.channels()) : keys);
    if (keys.empty())
        span = {std::min(span.min, 0.0), std::max(span.max, timing.length)};
    const double margin = span.max > span.min ? (span.max - span.min) * (keys.empty() ? 0.025 : 0.08) : 0.5;
    m_times = {span.min - margin, span.max + margin};
    redraw();
}

void KeyCanvas::pan(QPointF pixels)
{
    const double shift = pixels.x() / timeAxis().scale();
    m_times = {m_times.min - shift, m_times.max - shift};
    redraw();
}

void KeyCanvas::zoom(QPointF about, double timeFactor, double)
{
    m_times = zoomed(m_times, timeAxis().value(about.x()), timeFactor);
    redraw();
}

std::optional<KeySpot> KeyCanvas::nearestSpot(QPointF point) const
{
    std::optional<KeySpot> nearest;
    double least = pickRadius;
    for (const KeySpot &spot : keySpots()) {
        const double distance =
            QLineF(spot.at, point).length() - (m_model.isSelected(*spot.channel, spot.time) ? 0.5 : 0);
        if (distance <= least) {
            least = distance;
            nearest = spot;
        }
    }
    return nearest;
}

void KeyCanvas::redraw()
{
    m_pictureIsCurrent = false;
    update();
}

void KeyCanvas::paintHint(QPainter &painter, const QString &text) const
{
    painter.setFont(font());
    const QRectF box = painter.boundingRect(plot().adjusted(16, 0, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
    painter.fillRect(box.adjusted(-10, -6, 10, 6), colors::base);
    painter.setPen(colors::dimText);
    painter.drawText(box, Qt::AlignCenter | Qt::TextWordWrap, text);
}

void KeyCanvas::paintPicture()
{
    const Timing &timing = m_model.scene().timing();
    const Axis axis = timeAxis();
    const QRectF area = plot();
    const std::vector<Tick> ticks = timeTicks(axis, timing.fps, m_unit);
    QPainter painter(&m_picture);
    painter.setFont(scaleFont(font()));
    painter.fillRect(rect(), colors::window);

    // The frames that play are lighter than the rest.
    const auto edge = [&](int frame) {
        return std::clamp(axis.pixel(timing.timeOf(frame)), area.left(), area.right());
    };
    painter.fillRect(area, colors::base.darker(135));
    painter.fillRect(QRectF(QPointF(edge(timing.markedFrames().first), area.top()),
                            QPointF(edge(timing.markedFrames().last), area.bottom())),
                     colors::base);
    for (const Tick &tick : ticks) {
        if (!tick.label.isEmpty())
            painter.fillRect(QRectF(std::floor(tick.pixel), area.top(), 1, area.height()), QColor(255, 255, 255, 13));
    }

    painter.setClipRect(QRectF(0, area.top(), width(), area.height()));
    paintContent(painter);
    painter.setClipRect(area);
    paintSelectionBox(painter, *this);
}

void KeyCanvas::paintEvent(QPaintEvent *)
{
    const QSize pixels = size() * devicePixelRatioF();
    if (m_picture.size() != pixels) {
        m_picture = QImage(pixels, QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatioF());
        m_pictureIsCurrent = false;
    }
    if (!std::exchange(m_pictureIsCurrent, true))
        paintPicture();

    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    painter.setFont(scaleFont(font()));
    const double time = m_model.workspace().time();
    paintRuler(painter, {plot().left() - 8, 0, plot().width() + 8, rulerHeight},
               timeTicks(timeAxis(), m_model.scene().timing().fps, m_unit), timeAxis().pixel(time));
    paintPlayhead(painter, {plot().left(), 0, plot().width(), static_cast<double>(height())}, timeAxis().pixel(time),
                  timeLabel(time, m_model.scene().timing().fps, m_unit));
    if (m_tool)
        m_tool->paint(painter);
}

std::unique_ptr<Tool> KeyCanvas::leftTool(QPointF point, Qt::KeyboardModifiers modifiers)
{
    if (point.y() < plot().top()) {
        emit scrubStarted();
        return std::make_unique<ScrubTool>(*this, point);
    }
    if (edit::KeySet pressed = keysAt(point); !pressed.empty())
        return std::make_unique<MoveKeysTool>(*this, std::move(pressed), point, modifiers);
    if (std::unique_ptr<Tool> own = ownToolAt(point, modifiers))
        return own;
    if (const std::optional<QRectF> box = selectionBox(*this)) {
        for (const ScaleGrip &grip : scaleGrips(*this, *box)) {
            if (QLineF(grip.at, point).length() <= pickRadius)
                return std::make_unique<ScaleKeysTool>(*this, *box, grip.edge, point);
        }
    }
    return std::make_unique<BoxSelectTool>(*this, point, modifiers);
}

void KeyCanvas::mousePressEvent(QMouseEvent *event)
{
    if (m_tool)
        return;
    m_toolButton = event->button();
    if (event->button() == Qt::LeftButton)
        m_tool = leftTool(event->position(), event->modifiers());
    else if (event->button() == Qt::RightButton)
        m_tool = std::make_unique<PanTool>(*this, event->position(), [this, at = event->pos()] { askForMenu(at); });
    else if (event->button() == Qt::MiddleButton)
        m_tool = std::make_unique<PanTool>(*this, event->position(), nullptr);
}

/// The menu is for the key under the pointer, unless that is one of the selected.
void KeyCanvas::askForMenu(QPoint point)
{
    const std::optional<KeySpot> spot = nearestSpot(point);
    if (spot && !m_model.isSelected(*spot->channel, spot->time))
        m_model.selectKeys(keysAt(point));
    emit customContextMenuRequested(point);
}

void KeyCanvas::mouseDoubleClickEvent(QMouseEvent *event)
{
    const QPointF point = event->position();
    if (event->button() == Qt::LeftButton && plot().contains(point) && keysAt(point).empty()) {
        m_tool.reset();
        keyAtPointer(point);
    } else {
        mousePressEvent(event);
    }
}

void KeyCanvas::mouseMoveEvent(QMouseEvent *event)
{
    if (m_tool)
        m_tool->move(event->position(), event->modifiers());
}

void KeyCanvas::mouseReleaseEvent(QMouseEvent *event)
{
    if (m_tool && event->button() == m_toolButton) {
        std::exchange(m_tool, nullptr)->release();
        redraw();
    }
}

void KeyCanvas::wheelEvent(QWheelEvent *event)
{
    // A drag is measured in pixels from its start, so the view must hold still under it.
    if (m_tool)
        return;
    // Some systems turn the wheel sideways while Shift is held.
    const double factor = std::pow(1.2, (event->angleDelta().x() + event->angleDelta().y()) / 120.0);
    zoom(event->position(), event->modifiers().testFlag(Qt::ControlModifier) ? 1 : factor,
         event->modifiers().testFlag(Qt::ShiftModifier) ? 1 : factor);
}

bool KeyCanvas::wantsKey(const QKeyEvent &event) const
{
    const bool arrow =
        event.key() >= Qt::Key_Left && event.key() <= Qt::Key_Down && !event.modifiers().testFlag(Qt::ControlModifier);
    return m_tool || ((arrow || event.key() == Qt::Key_Escape) && !m_model.selectedKeys().empty());
}

bool KeyCanvas::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && wantsKey(*static_cast<QKeyEvent *>(event))) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void KeyCanvas::keyPressEvent(QKeyEvent *event)
{
    if (!wantsKey(*event)) {
        QWidget::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Escape) {
        if (!std::exchange(m_tool, nullptr))
            m_model.selectKeys({});
        redraw();
    } else if (!m_tool) {
        nudge(*event);
    }
}

/// By a frame or by a few pixels' worth of value; with Shift, by ten times as much.
void KeyCanvas::nudge(const QKeyEvent &event)
{
    const int key = event.key();
    const int steps = (key == Qt::Key_Left || key == Qt::Key_Down ? -1 : 1) *
                      (event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1);
    const bool inTime = key == Qt::Key_Left || key == Qt::Key_Right;
    const auto valueShift = [&](const ChannelRef &channel) {
        const double perPixel = std::abs(valuePerPixel(channel));
        return inTime || perPixel == 0 ? 0 : steps * std::pow(10, std::round(std::log10(2 * perPixel)));
    };
    const scene::Scene &scene = m_model.scene();
    // Like a drag, it takes no key to before the start.
    const double room = std::max(0.0, edit::timeSpan(m_model.selectedKeys()).min);
    const double seconds = inTime ? std::max(scene.timing().timeOf(steps), -room) : 0;
    m_model.apply(tr("Nudge Keys"), edit::moveKeys(scene, m_model.selectedKeys(), seconds, valueShift),
                  event.isAutoRepeat() ? "nudge" : "");
}

} // namespace marey::graph
