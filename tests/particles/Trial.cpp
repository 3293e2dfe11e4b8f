#include "tests/particles/Trial.h"

#include "model/io/anim/Anim.h"

namespace marey::test {

namespace {

/// Shows a node's values without its curves.
struct StillView : plugin::NodeView {
    explicit StillView(const scene::Node &shown) : node(shown) {}

    QString type() const override { return node.type; }
    plugin::Value value(const QString &key) const override { return node.value(*catalog().kindOf(node).property(key)); }
    plugin::Matrix matrix() const override { return {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}; }

    const scene::Node &node;
};

} // namespace

Trial::Trial(const QString &members, const QString &otherNodes, eval::SimulationLimits limits)
    : m_simulations(catalog(), std::move(limits))
{
    QString text = "{'format': 'marey', 'version': 1, 'length': 10, 'nodes': [{'name': 'p', 'type': 'particles', " +
                   members + '}' + (otherNodes.isEmpty() ? "" : ", ") + otherNodes + "]}";
    Progress progress;
    const Result<scene::Scene> read =
        io::anim::read({"test.anim", text.replace('\'', '"').toUtf8()}, catalog(), {}, progress);
    if (!read)
        qFatal("%s", qPrintable(read.error().toString()));
    m_scene = *read;
    m_simulations.setScene(m_scene);
}

eval::SystemState Trial::stateAt(double time)
{
    return m_simulations.towards(time, [](double) { return true; }).at(0);
}

std::vector<plugin::Particle> Trial::at(double time)
{
    const eval::SystemState system = stateAt(time);
    return system.state ? system.state->particles() : std::vector<plugin::Particle>();
}

plugin::Picture Trial::pictureAt(double time)
{
    plugin::Picture picture;
    const eval::SystemState system = stateAt(time);
    system.state->draw(StillView(*m_scene.find(system.node)), picture);
    return picture;
}

} // namespace marey::test
