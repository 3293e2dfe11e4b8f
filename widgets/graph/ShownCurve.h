#pragma once

#include "model/eval/Context.h"
#include "model/eval/curves/ChannelFunction.h"
#include "widgets/graph/SampleBounds.h"

#include <QColor>

namespace marey::graph {

/// One channel, prepared for drawing.
class ShownCurve
{
public:
    /// What it can use of `before`, the same channel in an earlier scene, is not made again.
    ShownCurve(const scene::Scene &scene, const eval::Context &context, ChannelRef channel,
               const ShownCurve *before = nullptr);

    const ChannelRef &channel() const { return m_channel; }
    const eval::ChannelFunction &function() const { return m_function; }
    /// Null if it has no keys, or its plugin is missing.
    const scene::CurveType *type() const { return m_type; }
    const QColor &color() const { return m_color; }
    const QString &unit() const { return m_unit; }

    std::span<const scene::Key> keys() const;
    /// Where a key is drawn: on a captured channel, its offset above the samples.
    double keyValue(const scene::Key &key) const { return m_function.base(key.time) + key.value; }

    /// The captured samples per second of the scene's time; zero if it is not captured.
    double sampleRate() const;
    /// The bounds of the samples between two times. It must be captured.
    Interval capturedBetween(double from, double to, int mostSteps = 400) const;
    /// Bounds that hold the curve and its keys between two times.
    Interval rangeBetween(double from, double to) const;
    /// The curve's derivatives; those of samples are central differences.
    eval::Derivatives derivatives(double time) const;

private:
    ChannelRef m_channel;
    eval::ChannelFunction m_function;
    const scene::CurveType *m_type = nullptr;
    QColor m_color;
    QString m_unit;
    /// For each take; null where it lacks this channel.
    std::vector<std::shared_ptr<const SampleBounds>> m_bounds;
};

} // namespace marey::graph
