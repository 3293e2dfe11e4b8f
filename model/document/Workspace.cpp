#include "model/document/Workspace.h"

#include "model/document/Simulator.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/keys/Keys.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/poses/Posed.h"
#include "model/eval/Reach.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/eval/simulation/Dependencies.h"
#include "model/eval/travel/Travel.h"
#include "model/scene/Channels.h"
#include "model/scene/ExpressionType.h"

#include <cmath>
#include <set>

namespace marey::document {

using namespace scene;

struct Workspace::Evaluation {
    explicit Evaluation(const eval::Context &context) : collector(context, eval::viewportBudget), simulator(context) {}

    eval::DrawableCollector collector;
    Simulator simulator;
    /// What the drawables were made with.
    Simulator::Status simulated;
    bool hasSystems = false;
    bool isRequested = false;
    Warnings travelFailures;
    /// Those last told of.
    Warnings failures;
    std::unique_ptr<eval::CompiledScene> compiled;
    eval::Frame frame;
    const eval::Drawables *drawables = nullptr;
    bool isCompiled = false;
    bool isEvaluated = false;
};

Workspace::Workspace(Document &document, QObject *parent)
    : QObject(parent), m_document(document), m_evaluation(std::make_unique<Evaluation>(document.context()))
{
    connect(&m_evaluation->simulator, &Simulator::advanced, this, &Workspace::followSimulator, Qt::QueuedConnection);
    connect(&document, &Document::refused, this, &Workspace::message);
    connect(&document, &Document::sceneChanged, this, &Workspace::follow);
    connect(&document, &Document::wasReset, this, [this] {
        setSelection({});
        setHeldValues({});
        setFrameNumber(scene().timing().markedFrames().first);
    });
}

Workspace::~Workspace() = default;

void Workspace::setTime(double time)
{
    const Timing &timing = scene().timing();
    time = std::clamp(time, 0.0, timing.timeOf(timing.lastFrame()));
    if (time == m_time || std::isnan(time))
        return;
    m_time = time;
    m_evaluation->isEvaluated = false;
    setHeldValues({});
    emit timeChanged();
    invalidateFrame();
}

void Workspace::setSelection(Selection selection)
{
    std::set<ChannelRef> seenChannels;
    std::erase_if(selection.channels, [&](const ChannelRef &channel) {
        return !findChannel(scene(), catalog(), channel) || !seenChannels.insert(channel).second;
    });
    for (const ChannelRef &channel : selection.channels)
        selection.nodes.push_back(channel.node);
    std::set<NodeId> seen;
    std::erase_if(selection.nodes, [&](const NodeId &id) { return !scene().find(id) || !seen.insert(id).second; });
    if (selection == m_selection)
        return;
    m_selection = std::move(selection);
    emit selectionChanged();
}

void Workspace::setAutoKey(bool on)
{
    if (std::exchange(m_autoKey, on) != on)
        emit autoKeyChanged(on);
}

void Workspace::setHeldValues(ChannelValues values)
{
    std::erase_if(values, [&](const auto &held) { return !findChannel(scene(), catalog(), held.first); });
    if (values == m_held)
        return;
    m_held = std::move(values);
    invalidateFrame();
    emit heldValuesChanged();
}

double Workspace::value(const ChannelRef &channel) const
{
    const auto held = m_held.find(channel);
    if (held != m_held.end())
        return held->second;
    const eval::ChannelFunction function(scene(), context(), channel);
    std::map<int, double> values{{function.slot(), function.value(m_time)}};
    eval::keepWithinLimits(scene(), context(), scene().indexOf(channel.node), m_time, values);
    return values[function.slot()];
}

ChannelState Workspace::state(const ChannelRef &channel) const
{
    if (m_held.contains(channel))
        return ChannelState::Held;
    const Node *node = scene().find(channel.node);
    if (const CurvePtr curve = node ? node->curve(channel.channel) : CurvePtr())
        return curve->keyAt(m_time) ? ChannelState::KeyedHere : ChannelState::Animated;
    return isCaptured(scene(), channel) ? ChannelState::Captured : ChannelState::Still;
}

void Workspace::keyChannels(const std::vector<ChannelRef> &channels)
{
    ChannelValues values = edit::valuesAt(scene(), context(), channels, m_time);
    ChannelValues stillHeld = m_held;
    for (const ChannelRef &channel : channels) {
        explainIfExpression(channel);
        if (const auto held = stillHeld.extract(channel))
            values[channel] = held.mapped();
    }
    m_document.apply(channels.size() == 1 ? tr("Set Key") : tr("Set Keys"),
                     edit::setKeys(scene(), context(), values, m_time, m_keyStyle));
    setHeldValues(stillHeld);
}

void Workspace::explainIfExpression(const ChannelRef &channel)
{
    const Node *node = scene().find(channel.node);
    if (const CurvePtr curve = node ? node->curve(channel.channel) : CurvePtr(); curve && isExpression(*curve)) {
        emit message(tr("%1.%2 follows an expression, so it takes no keys. Change its formula or its Curve Type.")
                         .arg(node->name, channel.channel));
    }
}

void Workspace::unkeyChannels(const std::vector<ChannelRef> &channels)
{
    edit::KeySet keys;
    for (const ChannelRef &channel : channels)
        keys[channel] = {m_time};
    m_document.apply(channels.size() == 1 ? tr("Delete Key") : tr("Delete Keys"),
                     edit::removeKeys(scene(), context(), keys));
}

const eval::Frame &Workspace::frame() const
{
    Evaluation &state = *m_evaluation;
    if (!std::exchange(state.isCompiled, true)) {
        state.compiled = std::make_unique<eval::CompiledScene>(scene(), context(), state.compiled.get());
        state.hasSystems = !eval::simulatedNodes(scene(), catalog()).empty();
        // It is told later, since a view may be asking in the middle of a paint.
        const Warnings &cannotWalk = state.compiled->travel().failures();
        if (std::exchange(state.travelFailures, cannotWalk) != cannotWalk)
            emit state.simulator.advanced();
    }
    if (!std::exchange(state.isEvaluated, true)) {
        state.frame.evaluate(*state.compiled, m_time, edit::overridesFor(*state.compiled, m_held));
        state.drawables = nullptr;
        state.isRequested = false;
    }
    return state.frame;
}

const eval::Drawables &Workspace::drawables() const
{
    const eval::Frame &current = frame();
    Evaluation &state = *m_evaluation;
    if (state.drawables)
        return *state.drawables;
    // A scene that has just lost its last system is still asked for, so that the checkpoints are freed.
    const bool asks = !std::exchange(state.isRequested, true) && (state.hasSystems || state.simulated.frontier);
    if (asks)
        state.simulator.request(simulatedScene(), m_time);
    state.simulated = state.simulator.status(std::chrono::milliseconds(asks ? 12 : 0));
    state.drawables = &state.collector.collect(current, state.simulated.states);
    return *state.drawables;
}

const Simulator &Workspace::simulator() const
{
    return m_evaluation->simulator;
}

/// A held value of a simulation's own stands for all time, so that the picture follows its slider.
Scene Workspace::simulatedScene() const
{
    Scene result = scene();
    for (const auto &[channel, held] : m_held) {
        if (catalog().simulatedKind(result.find(channel.node)->type))
            result = edit::setStillValue(edit::setCurve(result, channel, {}), context(), channel, held);
    }
    return result;
}

void Workspace::followSimulator()
{
    Evaluation &state = *m_evaluation;
    const Simulator::Status status = state.simulator.status();
    Warnings failures = state.travelFailures;
    for (const eval::SystemState &system : status.states) {
        if (const Node *node = scene().find(system.node); node && !system.failure.isEmpty())
            failures.push_back({.cause = system.failure, .place = node->name});
    }
    if (std::exchange(state.failures, failures) != failures)
        emit simulationFailed(failures);
    if (!std::ranges::equal(status.states, state.simulated.states, {}, &eval::SystemState::state,
                            &eval::SystemState::state)) {
        state.drawables = nullptr;
        emit frameChanged();
    }
}

void Workspace::follow(const SceneChange &change)
{
    m_evaluation->isCompiled = false;
    m_evaluation->isEvaluated = false;

    // Both are made true of the new scene before any view hears of either.
    const auto released = std::erase_if(m_held, [&](const auto &held) {
        const ChannelRef &channel = held.first;
        const Node *was = change.before.find(channel.node);
        return !was || !findChannel(change.after, catalog(), channel) ||
               !was->curve(channel.channel).is(change.after.find(channel.node)->curve(channel.channel));
    });
    if (change.hierarchy || !m_selection.channels.empty())
        setSelection(m_selection);
    if (released > 0)
        emit heldValuesChanged();
    if (change.timing)
        setTime(change.after.timing().snapped(m_time));
    invalidateFrame();
}

void Workspace::invalidateFrame()
{
    m_evaluation->isEvaluated = false;
    emit frameChanged();
}

} // namespace marey::document
