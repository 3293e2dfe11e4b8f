#include "model/eval/CompiledScene.h"

#include "model/eval/travel/Travel.h"
#include "model/scene/SceneChange.h"

#include <algorithm>
#include <atomic>

namespace marey::eval {

using namespace scene;

namespace {

quint64 nextSerial()
{
    static std::atomic<quint64> last = 0;
    return ++last;
}

/// Whether every node has the index that it had, and every joint gets from its character what it got.
bool playsAlike(const SceneChange &change)
{
    return !change.captures && std::ranges::all_of(change.nodes, [&](int index) {
        return clampsCapture(change.before, index) == clampsCapture(change.after, index);
    });
}

} // namespace

CompiledScene::CompiledScene(Scene scene, const Catalog &catalog, const CompiledScene *previous)
    : m_scene(std::move(scene)), m_catalog(&catalog), m_serial(nextSerial())
{
    const bool sameLength = previous && previous->m_scene.timing().length == m_scene.timing().length;
    const bool samePlay = previous && playsAlike(SceneChange(previous->m_scene, m_scene));
    const QString visibleKey = "visible";

    m_entries.reserve(m_scene.nodeCount());
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        const Node &node = m_scene.node(index);
        const int was = !sameLength ? Scene::noNode : samePlay ? index : previous->m_scene.indexOf(node.id);
        const CompiledNode *before = was == Scene::noNode ? nullptr : &previous->node(was);
        const bool unchanged = before && before->source.get() == &node && (samePlay || jointKey(node).isEmpty());

        Entry entry{.node = unchanged ? previous->m_entries[was].node
                                      : std::make_shared<const CompiledNode>(m_scene, catalog, index, before),
                    .parent = m_scene.parentOf(index),
                    .firstValue = static_cast<int>(m_stillValues.size())};
        entry.visible = entry.node->kind->get<bool>(node, visibleKey) &&
                        (entry.parent == Scene::noNode || m_entries[entry.parent].visible);
        if (isJoint(node))
            entry.link = linkDirection(m_scene, index);
        entry.rotations.resize(entry.node->capture.takes().size());
        m_stillValues.insert(m_stillValues.end(), entry.node->stillValues.begin(), entry.node->stillValues.end());
        m_entries.push_back(std::move(entry));
    }
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        if (!m_scene.node(index).strips.empty())
            bindRotations(index, previous);
    }
    if (Result<std::vector<IkBinding>> bindings = bindIkTargets(m_scene, catalog))
        m_ikBindings = *std::move(bindings);
    bindTravel(previous);
    findPoseRuns();
}

void CompiledScene::bindTravel(const CompiledScene *previous)
{
    m_travel = std::make_shared<const Travel>(m_scene, *m_catalog, previous ? previous->m_travel.get() : nullptr);
    for (int at = 0; at < std::ssize(m_travel->followers()); ++at)
        m_entries[m_travel->followers()[at].node].follower = at;
    for (int at = 0; at < std::ssize(m_travel->performers()); ++at) {
        const Performer &performer = m_travel->performers()[at];
        m_entries[performer.character].performer = at;
        for (int point = 0; point < std::ssize(performer.nodes); ++point) {
            if (performer.nodes[point] == Scene::noNode)
                continue;
            m_entries[performer.nodes[point]].performer = at;
            m_entries[performer.nodes[point]].point = point;
        }
    }
}

void CompiledScene::findPoseRuns()
{
    for (int index = 0; index < m_scene.nodeCount(); ++index) {
        const Entry &entry = m_entries[index];
        if (entry.parent == Scene::noNode || entry.follower >= 0 || entry.performer >= 0 ||
            !PoseRun::isPlain(*entry.node))
            continue;
        const TableColumn turned = entry.rotations.empty() ? TableColumn() : entry.rotations[0];
        const auto joins = [&](PoseRun &run) {
            return run.end() == index &&
                   run.append(*entry.node, turned.table, turned.column, entry.parent, entry.firstValue);
        };
        if ((m_poseRuns.empty() || !joins(m_poseRuns.back())) && turned.table)
            joins(m_poseRuns.emplace_back(index, entry.node->capture.takes()[0], *turned.table));
    }
}

void CompiledScene::bindRotations(int character, const CompiledScene *previous)
{
    struct Users {
        std::vector<RotationTable::Column> columns;
        std::vector<TableColumn *> bindings;
    };
    std::map<const Clip *, Users> byClip;
    for (int index = character; index < m_scene.subtreeEnd(character); ++index) {
        const CapturedJoint &capture = node(index).capture;
        for (int take = 0; take < std::ssize(capture.takes()); ++take) {
            if (!capture.takes()[take].turns())
                continue;
            Users &users = byClip[capture.takes()[take].clip.get()];
            users.columns.push_back({capture, take});
            users.bindings.push_back(&m_entries[index].rotations[take]);
        }
    }
    for (auto &[clip, users] : byClip) {
        const RotationTable *table = tableFor(std::move(users.columns), previous);
        for (int column = 0; column < std::ssize(users.bindings); ++column)
            *users.bindings[column] = {table, column};
    }
}

const RotationTable *CompiledScene::tableFor(std::vector<RotationTable::Column> columns, const CompiledScene *previous)
{
    const auto fits = [&](const std::shared_ptr<const RotationTable> &table) { return table->holds(columns); };
    if (const auto own = std::ranges::find_if(m_tables, fits); own != m_tables.end())
        return own->get();
    if (previous) {
        if (const auto old = std::ranges::find_if(previous->m_tables, fits); old != previous->m_tables.end())
            return m_tables.emplace_back(*old).get();
    }
    return m_tables.emplace_back(std::make_shared<const RotationTable>(std::move(columns))).get();
}

} // namespace marey::eval
