#pragma once

#include <marey/plugin/PropertySpec.h>

#include <QtPlugin>

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

/// Metres and seconds, in world space, throughout.
namespace marey::plugin {

/// Three rows of four: world = rows * (x, y, z, 1). It may mirror, shear or flatten.
using Matrix = std::array<std::array<double, 4>, 3>;

/// A type of node that a ParticleSystem brings.
struct SimulationKind {
    enum class Role {
        System,    ///< Has a state, which is advanced
        Influence, ///< Acts on every system of its plugin, as a collider or a force does
    };

    /// The node's `type` in files.
    QString type;
    QString label;
    /// The name of one of Marey's icons.
    QString icon;
    Role role = Role::System;
    /// Besides the transform that every node has. A simulation sees only those marked affectsSimulation; the others
    /// are for drawing, and have their defaults in SimulationHost.
    std::vector<PropertySpec> properties;
};

/// One bone of a character that has its collisions switched on.
struct BoneCapsule {
    Vec3 from{};
    Vec3 to{};
    double radius = 0;
};

/// A node, for as long as one SimulationState and its clones live.
enum class NodeHandle : int {};

/// What a simulation may know of the scene: any node's matrix and values, at any time. Call it only from the thread
/// that called the plugin, and never from within parallelFor.
class SimulationHost
{
public:
    virtual ~SimulationHost() = default;

    /// The node that is being simulated.
    virtual NodeHandle system() const = 0;
    /// The scene's nodes whose kinds are this plugin's influences, in tree order.
    virtual std::span<const NodeHandle> influences() const = 0;
    virtual QString type(NodeHandle node) const = 0;

    /// A property of the node's kind, as it is when no curve drives it.
    virtual Value stillValue(NodeHandle node, const QString &key) const = 0;
    /// The node that a Reference property names, if it exists.
    virtual std::optional<NodeHandle> reference(NodeHandle node, const QString &key) const = 0;
    /// Where a numeric property's first number is, for `number`; the others follow it.
    virtual int slot(NodeHandle node, const QString &key) const = 0;
    /// False if the number is the same at all times.
    virtual bool isAnimated(NodeHandle node, int slot) const = 0;
    /// False if the matrix is the same at all times.
    virtual bool moves(NodeHandle node) const = 0;

    /// These three cost little after the first call with the same time.
    virtual double number(NodeHandle node, int slot, double time) = 0;
    virtual Matrix matrix(NodeHandle node, double time) = 0;
    /// The same bones in the same order at all times.
    virtual std::vector<BoneCapsule> bones(double time) = 0;

    /// Calls `task` once with each number from 0 up to `count`, on any threads in any order, and returns when all have.
    /// If the result is no longer wanted it throws instead, and the state is dropped.
    virtual void parallelFor(int count, const std::function<void(int)> &task) = 0;
};

/// A node at the moment that is drawn.
class NodeView
{
public:
    virtual ~NodeView() = default;

    virtual QString type() const = 0;
    /// Any property of the node's kind, with its curves applied.
    virtual Value value(const QString &key) const = 0;
    virtual Matrix matrix() const = 0;
};

/// What there is to see of a node. Colours are sRGB, from 0 to 1.
struct Picture {
    using Point = std::array<float, 3>;

    struct Sphere {
        Point centre{};
        float radius = 0;
        /// Red, green, blue, and then a glowing sphere's brightness; from 0 to 255.
        std::array<std::uint8_t, 4> color{};
    };

    /// A tube through the points.
    struct Line {
        std::vector<Point> points;
        float radius = 0;
        Vec3 color{};
    };

    /// A sheet, seen from both sides, through rows of `columns` points.
    struct Surface {
        int columns = 0;
        std::vector<Point> points;
        Vec3 color{};
    };

    std::vector<Sphere> spheres;
    /// The spheres are unlit, and add their light to what is behind them.
    bool glows = false;
    std::vector<Line> lines;
    std::vector<Surface> surfaces;
    /// Hairlines, two points each, that help with editing and are never in a rendered picture.
    std::vector<Point> guides;
    /// For glowing spheres that streak: from each one's centre to the end of its trail. Otherwise empty.
    std::vector<Point> tails;
    /// Set by the host. A system that has more spheres than this may draw one in every `thinning`.
    std::size_t mostSpheres = std::numeric_limits<std::size_t>::max();
    std::size_t thinning = 1;
    /// So many spheres in a row make one thing, which the host draws whole or not at all.
    std::size_t spheresEach = 1;

    /// Chooses the thinning for this many spheres.
    void thinFor(std::size_t count) { thinning = count <= mostSpheres ? 1 : 1 + (count - 1) / mostSpheres; }
};

struct Particle {
    /// Unique in its system, for the particle's whole life.
    std::uint64_t id = 0;
    float age = 0;
    std::array<float, 3> position{};
    std::array<float, 3> velocity{};
};

/// One system at one time. The host owns it, and may read it from any thread while nothing advances it.
class SimulationState
{
public:
    virtual ~SimulationState() = default;

    virtual std::unique_ptr<SimulationState> clone() const = 0;
    /// The memory that it holds, for the checkpoints' cap.
    virtual std::size_t bytes() const = 0;

    /// The fixed step, in seconds; above zero, and the same for the state's whole life.
    virtual double step() const = 0;
    /// Goes from the time it is at, `from`, to `to`, one step later. To show a time between steps, the host advances a
    /// clone by less and then drops it. The result must depend on nothing but the state and what `host` says.
    /// Returns why it cannot, as a sentence without its capital and full stop, or else nothing.
    virtual QString advance(SimulationHost &host, double from, double to) = 0;

    /// Adds to a picture that is empty.
    virtual void draw(const NodeView &node, Picture &picture) const = 0;
    /// The live ones, by rising id.
    virtual std::vector<Particle> particles() const = 0;
};

/// Brings node kinds that are simulated. One instance serves every system and thread, so it keeps no state.
class ParticleSystem
{
public:
    struct Start {
        /// The system at time 0. Null if it cannot be simulated.
        std::unique_ptr<SimulationState> state;
        /// Then why, in the form that SimulationState::advance gives.
        QString failure;
    };

    virtual ~ParticleSystem() = default;

    virtual std::vector<SimulationKind> kinds() const = 0;
    virtual Start start(SimulationHost &host) const = 0;
    /// Draws what needs no state: a collider's body, or an emitter's cone.
    virtual void drawNode(const NodeView &node, Picture &picture) const = 0;
};

} // namespace marey::plugin

/// A released interface never changes; a new one gets a new id.
#define MAREY_PARTICLE_SYSTEM_IID "marey.ParticleSystem/1"
Q_DECLARE_INTERFACE(marey::plugin::ParticleSystem, MAREY_PARTICLE_SYSTEM_IID)
