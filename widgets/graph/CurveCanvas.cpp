#include "widgets/graph/CurveCanvas.h"

#include "model/edit/keys/KeyTransforms.h"
#include "model/scene/Capture.h"
#include "widgets/common/Theme.h"
#include "widgets/graph/CurvePainter.h"

#include <QPainter>

namespace marey::graph {

using namespace scene;

namespace {

/// A flat curve gets some height, so that it can be drawn and dragged.
Interval withHeight(Interval range)
{
    if (range.min > range.max)
        return {-1, 1};
    if (range.max - range.min > 1e-9 * std::max(1.0, std::abs(range.min)))
        return range;
    const double half = std::max(1.0, std::abs(range.min) / 10);
    return {range.min - half, range.max + half};
}

} // namespace

CurveCanvas::CurveCanvas(GraphModel &model, QWidget *parent) : KeyCanvas(model, 46, parent)
{
    setStatusTip(tr("Drag: move keys (Shift: one axis, Ctrl: between frames) or select  ·  Double-click: key  ·  "
                    "Right-click: menu  ·  Right-drag: pan  ·  Wheel: zoom (Shift: time, Ctrl: value)  ·  F: fit"));
    connect(&model, &GraphModel::changed, this, &CurveCanvas::updateCurves);
    updateCurves();
    CurveCanvas::fitTo({});
}

void CurveCanvas::setNormalised(bool on)
{
    m_normalised = on;
    fitTo({});
}

void CurveCanvas::setShowsVelocity(bool on)
{
    m_showsVelocity = on;
    redraw();
}

void CurveCanvas::setShowsAcceleration(bool on)
{
    m_showsAcceleration = on;
    redraw();
}

void CurveCanvas::updateCurves()
{
    const Scene &scene = model().scene();
    const SceneChange change(std::exchange(m_scene, scene), scene);
    std::map<ChannelRef, Entry> before = std::exchange(m_entries, {});
    if (model().scope() != GraphModel::Scope::Curves)
        return;
    updateSpeeds();
    bool edited = false;
    for (const ChannelRef &channel : model().channels()) {
        const NodePtr &node = scene.nodePtr(scene.indexOf(channel.node));
        auto old = before.extract(channel);
        if (old && old.mapped().node.is(node) && !change.captures && !change.timing) {
            m_entries.insert(std::move(old));
            continue;
        }
        const ShownCurve curve(scene, model().context(), channel, old ? &old.mapped().curve : nullptr);
        const Interval unit = old ? old.mapped().unit : withHeight(curve.rangeBetween(0, scene.timing().length));
        m_entries.emplace(channel, Entry{curve, node, unit});
        edited |= !old.empty();
    }
    if (edited && !isDragging())
        revealNewKeys();
}

/// An edit to a path must not take its speed out of sight.
void CurveCanvas::updateSpeeds()
{
    m_speeds = SpeedCurve::ofSelection(model().workspace());
    for (const SpeedCurve &speed : m_speeds) {
        if (const double most = shownRange(speed).max; most > m_values.max && !isDragging())
            m_values.max = 1.2 * most;
    }
}

Interval CurveCanvas::shownRange(const SpeedCurve &speed) const
{
    return m_normalised ? Interval{-1, 1} : speed.range();
}

/// A value that is keyed or set in the inspector or the viewport must not land out of sight.
void CurveCanvas::revealNewKeys()
{
    const double time = model().workspace().time();
    for (const CurvePlot &plotted : plots()) {
        const double shown = valueAxis().value(plotted.value.pixel(plotted.curve.function().value(time)));
        const CurvePtr &curve = plotted.curve.function().source();
        const bool isSetHere = curve ? curve->keyAt(time).has_value() : !isCaptured(m_scene, plotted.curve.channel());
        if (isSetHere && !m_values.contains(shown)) {
            const double margin = 0.12 * (std::max(m_values.max, shown) - std::min(m_values.min, shown));
            m_values = united(m_values, {shown - margin, shown + margin});
        }
    }
}

common::Axis CurveCanvas::valueAxis() const
{
    return {m_values.min, m_values.max, plot().bottom(), plot().top()};
}

CurvePlot CurveCanvas::plotOf(const Entry &entry) const
{
    common::Axis values = valueAxis();
    if (m_normalised)
        values = {entry.unit.min, entry.unit.max, values.pixel(-1), values.pixel(1)};
    return {entry.curve, timeAxis(), values};
}

std::vector<CurvePlot> CurveCanvas::plots() const
{
    std::vector<CurvePlot> all;
    all.reserve(m_entries.size());
    for (const auto &[channel, entry] : m_entries)
        all.push_back(plotOf(entry));
    return all;
}

QPointF CurveCanvas::position(const ChannelRef &channel, double time, double value) const
{
    return plotOf(m_entries.at(channel)).position(time, value);
}

double CurveCanvas::valueAt(const ChannelRef &channel, double y) const
{
    const auto found = m_entries.find(channel);
    return found == m_entries.end() ? 0 : plotOf(found->second).value.value(y);
}

std::vector<KeySpot> CurveCanvas::keySpots() const
{
    std::vector<KeySpot> spots;
    for (const CurvePlot &plotted : plots()) {
        for (const Key &key : plotted.curve.keys()) {
            if (key.time >= plotted.time.from && key.time <= plotted.time.to)
                spots.push_back({plotted.position(key), &plotted.curve.channel(), key.time});
        }
    }
    return spots;
}

std::vector<HandleSpot> CurveCanvas::handles() const
{
    // With more keys than this selected, handles would only be in the way.
    constexpr int mostKeys = 24;
    std::vector<HandleSpot> spots;
    if (edit::countKeys(model().selectedKeys()) <= mostKeys) {
        for (const CurvePlot &plotted : plots())
            findHandles(plotted, model(), spots);
    }
    return spots;
}

QStringList CurveCanvas::notes() const
{
    QStringList all;
    for (const auto &[channel, entry] : m_entries) {
        const eval::ChannelFunction &function = entry.curve.function();
        all << function.curve().notes();
        if (function.source() && function.source()->muted)
            all << tr("Muted keys have no effect; Curves > Mute switches them on again.");
    }
    all.removeDuplicates();
    return all;
}

void CurveCanvas::fitTo(const edit::KeySet &keys)
{
    KeyCanvas::fitTo(keys);
    const Interval span = keys.empty() ? Interval{timeAxis().from, timeAxis().to} : edit::timeSpan(keys);
    Interval range = emptyInterval;
    for (auto &[channel, entry] : m_entries) {
        if (!keys.empty() && !keys.contains(channel))
            continue;
        Interval own = entry.curve.rangeBetween(span.min, span.max);
        if (keys.empty())
            entry.unit = withHeight(own);
        if (m_normalised) {
            const common::Axis unit{entry.unit.min, entry.unit.max, -1, 1};
            own = {unit.pixel(own.min), unit.pixel(own.max)};
        }
        range = united(range, own);
    }
    for (const SpeedCurve &speed : m_speeds)
        range = keys.empty() ? united(range, shownRange(speed)) : range;
    range = withHeight(range);
    const double margin = (range.max - range.min) * 0.12;
    m_values = {range.min - 1.5 * margin, range.max + margin};
}

void CurveCanvas::pan(QPointF pixels)
{
    const double shift = pixels.y() / valueAxis().scale();
    m_values = {m_values.min - shift, m_values.max - shift};
    KeyCanvas::pan(pixels);
}

void CurveCanvas::zoom(QPointF about, double timeFactor, double valueFactor)
{
    m_values = zoomed(m_values, valueAxis().value(about.y()), valueFactor);
    KeyCanvas::zoom(about, timeFactor, valueFactor);
}

void CurveCanvas::paintContent(QPainter &painter)
{
    if (m_entries.empty() && m_speeds.empty()) {
        paintHint(painter, model().workspace().selection().nodes.empty()
                               ? tr("Select a node in the tree or the viewport to see its curves.")
                               : tr("This node has no channels of its own to move. Key one in the inspector."));
        return;
    }
    const std::vector<CurvePlot> all = plots();
    paintValueGrid(painter, plot(), valueAxis());
    painter.setClipRect(plot());

    std::vector<std::pair<QString, QColor>> lines;
    if (m_showsAcceleration)
        lines.emplace_back(paintOverlay(painter, plot(), all, Overlay::Acceleration), common::colors::dimText);
    if (m_showsVelocity)
        lines.emplace_back(paintOverlay(painter, plot(), all, Overlay::Velocity), common::colors::dimText);
    for (const QString &note : notes())
        lines.emplace_back(note, common::colors::held);
    for (const SpeedCurve &speed : m_speeds) {
        const Interval own = withHeight(speed.range());
        const common::Axis unit{own.min, own.max, valueAxis().pixel(-1), valueAxis().pixel(1)};
        speed.paint(painter, timeAxis(), m_normalised ? unit : valueAxis());
    }
    if (!m_speeds.empty())
        lines.emplace_back(tr("Speed along the path, in m/s"), common::colors::axes[0]);
    const auto hasSamples = [](const CurvePlot &plotted) { return plotted.curve.function().isCaptured(); };
    if (lines.empty() && model().selectedCurves().empty() && std::ranges::none_of(all, hasSamples))
        lines.emplace_back(tr("Press K to set a key at the playhead, or double-click."), common::colors::dimText);

    paintCurves(painter, plot(), all);
    paintNotes(painter, plot(), lines);
    paintHandles(painter, handles());
    paintKeys(painter, all, model());
}

edit::KeySet CurveCanvas::keysAt(QPointF point) const
{
    const std::optional<KeySpot> spot = nearestSpot(point);
    return spot ? edit::KeySet{{*spot->channel, {spot->time}}} : edit::KeySet();
}

std::unique_ptr<Tool> CurveCanvas::ownToolAt(QPointF point, Qt::KeyboardModifiers)
{
    for (const HandleSpot &handle : handles()) {
        if (QLineF(handle.at, point).length() <= 7)
            return std::make_unique<HandleTool>(model(), handle, point);
    }
    return nullptr;
}

void CurveCanvas::keyAtPointer(QPointF point)
{
    const std::vector<CurvePlot> all = plots();
    const double time = model().scene().timing().snapped(timeAxis().value(point.x()));
    const auto nearest = std::ranges::min_element(all, {}, [&](const CurvePlot &plotted) {
        return std::abs(plotted.value.pixel(plotted.curve.function().value(time)) - point.y());
    });
    if (nearest == all.end())
        return;
    const ChannelRef channel = nearest->curve.channel();
    const Scene keyed = edit::setKey(model().scene(), model().context(), channel, time, nearest->value.value(point.y()),
                                     model().workspace().keyStyle());
    model().workspace().explainIfExpression(channel);
    model().apply(tr("Set Key"), {keyed, {{channel, {time}}}});
}

} // namespace marey::graph
