#include "widgets/render/Track.h"

#include "model/eval/characters/Binding.h"
#include "model/eval/looks/DrawableBoxes.h"
#include "model/eval/simulation/Simulations.h"
#include "model/scene/Capture.h"
#include "widgets/render/Subject.h"

#include <QDeadlineTimer>

namespace marey::render {

namespace {

/// Seconds.
constexpr double knotSpacing = 0.25;

std::vector<Eigen::AlignedBox3d> subtreeBounds(const scene::Scene &scene, const eval::Drawables &drawables)
{
    std::vector<Eigen::AlignedBox3d> boxes(scene.nodeCount());
    eval::forEachBox(drawables, [&](int node, const Eigen::AlignedBox3d &box) { boxes[node].extend(box); });
    for (int node = scene.nodeCount() - 1; node >= 0; --node) {
        if (const int parent = scene.parentOf(node); parent != scene::Scene::noNode)
            boxes[parent].extend(boxes[node]);
    }
    return boxes;
}

} // namespace

Eigen::AlignedBox3d boundsOf(const std::vector<NodeId> &nodes, const eval::Frame &frame,
                             const eval::Drawables &drawables)
{
    const scene::Scene &scene = frame.compiled().scene();
    // One pass over the drawables, however many nodes there are.
    const std::vector<Eigen::AlignedBox3d> subtrees = subtreeBounds(scene, drawables);
    Eigen::AlignedBox3d box;
    for (const NodeId &id : nodes) {
        const int index = scene.indexOf(id);
        if (index == scene::Scene::noNode)
            continue;
        const Eigen::AlignedBox3d &own = subtrees[index];
        box.extend(own.isEmpty() ? Eigen::AlignedBox3d(Vector3(frame.world(index).translation())) : own);
    }
    return box;
}

std::vector<NodeId> performersIn(const scene::Scene &scene)
{
    std::vector<NodeId> performers;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (!scene.node(index).strips.empty() || scene::movesWithoutStrips(scene.node(index)))
            performers.push_back(scene.node(index).id);
    }
    return performers;
}

Track::Track(const scene::Catalog &catalog, std::function<const eval::CompiledScene &()> scene)
    : m_scene(std::move(scene)), m_collector(catalog, eval::outlineBudget)
{}

void Track::setSubject(std::vector<NodeId> nodes)
{
    m_subject = std::move(nodes);
    forget();
}

Vector3 Track::at(double time)
{
    if (m_subject.empty())
        return Vector3::Zero();
    const auto index = static_cast<int>(std::floor(time / knotSpacing));
    const double u = time / knotSpacing - index;
    const double v = 1 - u;
    return (v * v * v * knot(index - 1) + (4 - 3 * u * u * (1 + v)) * knot(index) +
            (4 - 3 * v * v * (1 + u)) * knot(index + 1) + u * u * u * knot(index + 2)) /
           6;
}

Framing Track::frameTake(const Orbit &start, const QSizeF &picture, double time, int steps,
                         std::function<bool(double)> carryOn)
{
    constexpr double simulatedSeconds = 6;
    if (!carryOn)
        carryOn = [deadline = QDeadlineTimer(60)](double) { return !deadline.hasExpired(); };
    std::atomic<double> done = 0;
    const auto goesOn = [&](double /*ofStep*/ = 0) { return carryOn(done); };
    eval::Simulations simulations(m_scene().catalog(),
                                  {.checkpointBytes = 0, .isAbandoned = [&] { return !goesOn(); }});
    simulations.setScene(m_scene().scene());

    const Vector3 now = at(time);
    Eigen::AlignedBox3d fixed;
    Eigen::AlignedBox3d followed;
    for (int step = 0; step <= steps; ++step) {
        const double then = m_scene().scene().timing().length * step / steps;
        const Vector3 shift = now - at(then);
        done = std::min(1.0, then / std::clamp(m_scene().scene().timing().length, 1e-9, simulatedSeconds));
        const bool simulates = then <= simulatedSeconds && goesOn();
        const auto systems = simulates ? simulations.towards(then, goesOn) : std::vector<eval::SystemState>();
        const eval::Drawables &drawables = evaluate(then, systems);
        for (const Eigen::AlignedBox3d &box : subjectBoxes(drawables)) {
            fixed.extend(box);
            followed.extend(box.translated(shift));
        }
        // A camera that goes along with a character need not hold all of its path.
        for (const eval::Line &line : drawables.lines) {
            if (line.role == eval::Line::Role::Body)
                fixed.extend(line.from).extend(line.to);
        }
    }
    // A model that was built facing another way, as every VRM 0.x is, is still seen from the front.
    const std::vector<int> characters = charactersOf(m_scene().scene());
    const double facing =
        characters.size() == 1 ? eval::Binding(m_scene().scene(), m_scene().catalog(), characters[0]).facing() : 0;
    const Orbit front = start.turned(kinematics::toDegrees(facing), 0);
    const Orbit still = front.framing(fixed, picture);
    const Orbit moving = front.framing(followed, picture);
    const bool follows = !m_subject.empty() && moving.distance < 0.85 * still.distance;
    return {follows ? moving : still, follows};
}

const eval::Drawables &Track::evaluate(double time, std::span<const eval::SystemState> systems)
{
    const eval::CompiledScene &compiled = m_scene();
    m_frame.evaluate(compiled, std::clamp(time, 0.0, compiled.scene().timing().length));
    return m_collector.collect(m_frame, systems);
}

Vector3 Track::knot(int index)
{
    const auto [entry, isNew] = m_knots.try_emplace(index, Vector3::Zero());
    if (isNew) {
        const Eigen::AlignedBox3d box = boundsOf(m_subject, m_frame, evaluate(index * knotSpacing));
        if (!box.isEmpty() && box.center().allFinite())
            entry->second = {box.center().x(), 0, box.center().z()};
    }
    return entry->second;
}

} // namespace marey::render
