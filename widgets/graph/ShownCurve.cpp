#include "widgets/graph/ShownCurve.h"

#include "model/eval/curves/Flatten.h"
#include "widgets/common/Theme.h"

namespace marey::graph {

using namespace scene;

namespace {

/// A performance has no samples, and is looked at this often a second.
constexpr double performedRate = 60;

} // namespace

ShownCurve::ShownCurve(const Scene &scene, const eval::Context &context, ChannelRef channel, const ShownCurve *before)
    : m_channel(std::move(channel)),
      m_function(scene, context, m_channel),
      m_type(m_function.source() ? context.catalog().curveType(m_function.source()->type) : nullptr),
      m_color(common::channelColor(m_channel.channel))
{
    const NodeKind &kind = context.catalog().kindOf(*scene.find(m_channel.node));
    m_unit = kind.propertyOf(*kind.channel(m_channel.channel)).unit;

    for (const eval::CapturedJoint::Take &take : m_function.capture().takes()) {
        const std::vector<double> *samples = take.samples(m_function.slot());
        const std::size_t at = m_bounds.size();
        auto bounds = before && at < before->m_bounds.size() ? before->m_bounds[at] : nullptr;
        if (!bounds || &bounds->samples() != samples)
            bounds = samples ? std::make_shared<const SampleBounds>(*samples) : nullptr;
        m_bounds.push_back(std::move(bounds));
    }
}

std::span<const Key> ShownCurve::keys() const
{
    return m_function.source() ? std::span(m_function.source()->keys) : std::span<const Key>();
}

double ShownCurve::sampleRate() const
{
    if (m_function.isWorkedOut())
        return performedRate;
    double rate = 0;
    for (const eval::CapturedJoint::Take &take : m_function.capture().takes())
        rate = std::max(rate, take.clip->fps * take.strip.speed);
    return m_function.isCaptured() ? rate : 0;
}

Interval ShownCurve::capturedBetween(double from, double to, int mostSteps) const
{
    const auto &takes = m_function.capture().takes();
    Interval bounds = emptyInterval;
    if (m_function.isWorkedOut()) {
        const int steps = static_cast<int>(std::clamp((to - from) * performedRate, 1.0, 1.0 * mostSteps));
        for (int step = 0; step <= steps; ++step) {
            const double value = m_function.base(std::lerp(from, to, static_cast<double>(step) / steps));
            bounds = united(bounds, {value, value});
        }
        return bounds;
    }
    for (std::size_t i = 0; i < takes.size(); ++i) {
        const double start = i == 0 ? from : std::max(from, takes[i].strip.start);
        const double end = i + 1 == takes.size() ? to : std::min(to, takes[i + 1].strip.start);
        if (start > end)
            continue;
        bounds = united(bounds, m_bounds[i] ? m_bounds[i]->between(takes[i].frameAt(start), takes[i].frameAt(end))
                                            : Interval{m_function.base(start), m_function.base(start)});
    }
    return bounds;
}

Interval ShownCurve::rangeBetween(double from, double to) const
{
    Interval range{m_function.value(from), m_function.value(from)};
    if (m_function.isCaptured()) {
        range = united(range, capturedBetween(from, to));
        constexpr int steps = 400;
        for (int step = 1; m_function.hasActiveCurve() && step <= steps; ++step) {
            const double value = m_function.value(std::lerp(from, to, static_cast<double>(step) / steps));
            range = united(range, {value, value});
        }
    } else if (m_function.source()) {
        range = united(range, eval::valueRange(m_function.curve(), from, to));
    }
    for (const Key &key : keys()) {
        if (key.time >= from && key.time <= to)
            range = united(range, {keyValue(key), keyValue(key)});
    }
    return range;
}

eval::Derivatives ShownCurve::derivatives(double time) const
{
    eval::Derivatives sum = m_function.hasActiveCurve() ? m_function.curve().derivatives(time) : eval::Derivatives();
    sum.value = m_function.value(time);
    if (!m_function.isCaptured())
        return sum;
    double step = 1 / performedRate;
    Interval inner;
    if (!m_function.isWorkedOut()) {
        // Differences that reached past the samples would take the held end for a sudden stop.
        const eval::CapturedJoint::Take &take = m_function.capture().takeAt(time);
        step = 1 / (take.clip->fps * take.strip.speed);
        inner = {take.strip.start + step, take.strip.endTime(*take.clip) - step};
    }
    if (inner.min > inner.max || time < inner.min - step || time > inner.max + step)
        return sum;
    const double middle = std::clamp(time, inner.min, inner.max);
    const double earlier = m_function.base(middle - step);
    const double later = m_function.base(middle + step);
    sum.velocity += (later - earlier) / (2 * step);
    sum.acceleration += (later - 2 * m_function.base(middle) + earlier) / (step * step);
    return sum;
}

} // namespace marey::graph
