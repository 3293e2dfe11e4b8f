#include "particles/Kind.h"
#include "particles/colliders/ColliderNodes.h"
#include "particles/emitter/EmitterNode.h"
#include "particles/flock/FlockKind.h"
#include "particles/forces/ForceNodes.h"
#include "particles/springs/ClothKind.h"
#include "particles/springs/Rope.h"

#include <QObject>

#include <algorithm>

namespace marey::particles {

class Plugin : public QObject, public plugin::ParticleSystem
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID MAREY_PARTICLE_SYSTEM_IID)
    Q_INTERFACES(marey::plugin::ParticleSystem)

public:
    std::vector<plugin::SimulationKind> kinds() const override
    {
        std::vector<plugin::SimulationKind> all(m_kinds.size());
        std::ranges::transform(m_kinds, all.begin(), &Kind::description);
        return all;
    }

    Start start(plugin::SimulationHost &host) const override
    {
        const Kind *kind = find(host.type(host.system()));
        return kind && kind->start ? kind->start(host) : Start{nullptr, "it is not a system"};
    }

    void drawNode(const plugin::NodeView &node, plugin::Picture &picture) const override
    {
        if (const Kind *kind = find(node.type()); kind && kind->draw)
            kind->draw(node, picture);
    }

private:
    const Kind *find(const QString &type) const
    {
        const auto found = std::ranges::find(m_kinds, type, [](const Kind &kind) { return kind.description.type; });
        return found == m_kinds.end() ? nullptr : &*found;
    }

    /// In the menu's order.
    const std::vector<Kind> m_kinds{
        // clang-format off
        emitterKind(),
        ropeKind(),
        clothKind(),
        flockKind(),
        sphereColliderKind(),
        planeColliderKind(),
        windKind(),
        turbulenceKind(),
        attractorKind(),
        vortexKind(),
        // clang-format on
    };
};

} // namespace marey::particles

#include "Plugin.moc"
