#include "model/io/csv/Particles.h"

#include "model/eval/simulation/Dependencies.h"
#include "model/eval/simulation/Simulations.h"
#include "model/io/CurveTypes.h"
#include "model/io/Text.h"
#include "model/io/csv/Labels.h"
#include "model/scene/Channels.h"

#include <marey/plugin/ParticleSystem.h>

#include <charconv>

namespace marey::io::csv {

using namespace scene;

namespace {

/// The shortest text that reads back as the same number of this type.
template <typename Number>
void appendCell(QByteArray &text, Number number)
{
    std::array<char, 32> digits{','};
    text.append(digits.data(),
                std::to_chars(digits.data() + 1, digits.data() + digits.size(), number).ptr - digits.data());
}

Result<> requirePlugins(const Scene &scene, const Catalog &catalog)
{
    const std::vector<int> systems = eval::simulatedNodes(scene, catalog);
    for (int index = 0; systems.empty() && index < scene.nodeCount(); ++index) {
        const Node &node = scene.node(index);
        if (!catalog.hasKind(node.type))
            return Diagnostic{.cause = QString("the plugin for the node type \"%1\" is missing").arg(node.type),
                              .place = node.name};
    }
    for (const int system : systems) {
        const std::vector<ChannelRef> needed = animatedChannels(eval::simulatedPart(scene, catalog, system), catalog);
        if (Result<> present = requireCurveTypes(scene, catalog, needed); !present)
            return present;
    }
    return {};
}

} // namespace

Result<> writeParticles(const Scene &scene, const Catalog &catalog, double time, QIODevice &device, Progress &progress)
{
    if (Result<> present = requirePlugins(scene, catalog); !present)
        return present;
    eval::Simulations simulations(catalog, {.checkpointBytes = 0});
    simulations.setScene(scene);
    const Result<std::vector<eval::SystemState>> states = simulations.at(time, progress);
    if (!states)
        return states.error();

    const Labels labels(scene);
    QByteArray text = "system,id,age,x,y,z,vx,vy,vz\n";
    for (const eval::SystemState &system : *states) {
        const QByteArray name = headerCell(labels.of(scene.indexOf(system.node)));
        for (const auto &[id, age, at, velocity] : system.state->particles()) {
            text += name;
            appendCell(text, id);
            for (const float number : {age, at[0], at[1], at[2], velocity[0], velocity[1], velocity[2]})
                appendCell(text, number + 0.0F); // Adding zero drops the sign of a negative zero.
            text += '\n';
            if (Result<> written = flushIfFull(text, device); !written)
                return written;
        }
    }
    Result<> written = flush(text, device);
    if (states->empty())
        written.warn({"the scene has no particle system"});
    return written;
}

} // namespace marey::io::csv
