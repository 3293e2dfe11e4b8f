#pragma once

#include "model/eval/simulation/Simulations.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <marey/plugin/ParticleSystem.h>

#include <Eigen/Geometry>

#include <random>

namespace marey::test {

using Values = std::map<QString, scene::Value>;
using Points = std::vector<Eigen::Vector3d>;

/// The first system of a scene, simulated by the real plugin.
class Run
{
public:
    explicit Run(const scene::Scene &scene, eval::SimulationLimits limits = {})
        : m_simulations(catalog(), std::move(limits))
    {
        m_simulations.setScene(scene);
    }
    explicit Run(const std::vector<scene::Node> &nodes, eval::SimulationLimits limits = {})
        : Run(makeScene(nodes, {30, 60}), std::move(limits))
    {}

    /// Empty if it can be simulated.
    QString failure()
    {
        Progress progress;
        const auto states = m_simulations.at(0.1, progress);
        return states ? QString() : states.error().toString();
    }

    Points positions(double time) { return column(time, &plugin::Particle::position); }
    Points velocities(double time) { return column(time, &plugin::Particle::velocity); }

private:
    Points column(double time, std::array<float, 3> plugin::Particle::*member)
    {
        Progress progress;
        const auto states = m_simulations.at(time, progress);
        if (!states)
            qFatal("%s", qPrintable(states.error().toString()));
        Points points;
        for (const plugin::Particle &particle : states->at(0).state->particles())
            points.emplace_back((particle.*member)[0], (particle.*member)[1], (particle.*member)[2]);
        return points;
    }

    eval::Simulations m_simulations;
};

/// `overrides`, and the rest from `values`.
inline Values with(Values values, Values overrides)
{
    overrides.merge(values);
    return overrides;
}

inline scene::Node placed(const QString &name, const QString &type, const scene::Vec3 &place, Values values = {})
{
    values["translation"] = place;
    return makeNode(name, type, {}, std::move(values));
}

inline scene::Node keyed(scene::Node node, const QString &channel, std::vector<scene::Key> keys,
                         const QString &type = "linear")
{
    node.curves[channel] = makeCurve(std::move(keys), type);
    return node;
}

inline Eigen::Vector3d mean(const Points &points)
{
    Eigen::Vector3d sum = Eigen::Vector3d::Zero();
    for (const Eigen::Vector3d &point : points)
        sum += point;
    return sum / static_cast<double>(points.size());
}

/// A box round the points; one that is not finite makes it endless.
inline Eigen::AlignedBox3d boxOf(const Points &points)
{
    Eigen::AlignedBox3d box;
    for (const Eigen::Vector3d &point : points)
        box.extend(point.allFinite() ? point : Eigen::Vector3d::Constant(INFINITY));
    return box;
}

/// The least and the greatest distance from `centre`.
inline plugin::Interval distances(const Points &points, const Eigen::Vector3d &centre = Eigen::Vector3d::Zero())
{
    plugin::Interval range{INFINITY, 0};
    for (const Eigen::Vector3d &point : points) {
        const double distance = point.allFinite() ? (point - centre).norm() : INFINITY;
        range = {std::min(range.min, distance), std::max(range.max, distance)};
    }
    return range;
}

/// Whether a cold seek on one thread, playing on three, and going backwards all give the same bits.
inline bool isRepeatable(const std::vector<scene::Node> &nodes, double time)
{
    Run cold(nodes, {.threads = 1});
    Run played(nodes, {.threads = 3});
    Run backwards(nodes, {.threads = 2});
    for (int frame = 0; frame < time * 23; ++frame)
        played.positions(frame / 23.0);
    backwards.positions(time + 0.7);
    const auto matches = [&](Run &run) {
        return run.positions(time) == cold.positions(time) && run.velocities(time) == cold.velocities(time);
    };
    return matches(played) && matches(backwards) && cold.positions(time) != cold.positions(0);
}

/// Every slider of a kind that is not in `fixed`: somewhere along its travel, or else at one of its ends.
inline Values randomSliders(const QString &type, std::mt19937 &random, bool atEnds, const Values &fixed = {})
{
    Values values;
    for (const plugin::PropertySpec &spec : catalog().kind(type).properties()) {
        if (!spec.slider || !spec.affectsSimulation || !std::holds_alternative<double>(spec.defaultValue))
            continue;
        const double share =
            atEnds ? static_cast<double>(random() % 2) : static_cast<double>(random()) / std::mt19937::max();
        const auto [low, high] = *spec.slider;
        const double value = spec.sliderScale == plugin::SliderScale::Linear ? std::lerp(low, high, share)
                                                                             : low * std::pow(high / low, share);
        values[spec.key] = spec.type == plugin::PropertyType::Integer ? std::round(value) : value;
    }
    return with(values, fixed);
}

/// The same for every number, at one end of what may be typed.
inline Values randomExtremes(const QString &type, std::mt19937 &random, const Values &fixed)
{
    Values values;
    for (const plugin::PropertySpec &spec : catalog().kind(type).properties()) {
        if (spec.type == plugin::PropertyType::Number && spec.affectsSimulation)
            values[spec.key] = random() % 2 == 0 ? spec.valid.min : spec.valid.max;
    }
    return with(values, fixed);
}

inline QByteArray describe(const Values &values)
{
    QString text;
    for (const auto &[key, value] : values) {
        if (const double *number = std::get_if<double>(&value))
            text += QStringLiteral("%1=%2 ").arg(key).arg(*number);
    }
    return text.toUtf8();
}

} // namespace marey::test
