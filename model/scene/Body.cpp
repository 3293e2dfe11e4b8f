#include "model/scene/Body.h"

#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

namespace marey::scene {

namespace {

int referenceOf(const Scene &scene, int index, const QString &key)
{
    const auto found = scene.node(index).values.find(key);
    return found == scene.node(index).values.end() ? Scene::noNode
                                                   : scene.indexOf(NodeId(std::get<QString>(found->second)));
}

} // namespace

int bodyOf(const Scene &scene, int index)
{
    if (const int effector = isIkTarget(scene.node(index)) ? referenceOf(scene, index, "effector") : Scene::noNode;
        effector != Scene::noNode)
        index = effector;
    if (const int character = characterOf(scene, index); character != Scene::noNode)
        return character;
    int top = index;
    while (jointAbove(scene, top) != Scene::noNode)
        top = jointAbove(scene, top);
    return isJoint(scene.node(top)) && scene.parentOf(top) != Scene::noNode ? scene.parentOf(top) : top;
}

std::vector<int> targetsFor(const Scene &scene, int top)
{
    const auto isWithin = [&](int index) { return index >= top && index < scene.subtreeEnd(top); };
    std::set<int> found;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (isIkTarget(scene.node(index)) && isWithin(referenceOf(scene, index, "effector")))
            found.insert({index, referenceOf(scene, index, "pole")});
    }
    std::erase_if(found, [&](int index) { return index == Scene::noNode || isWithin(index); });
    return {found.begin(), found.end()};
}

std::vector<ChannelRef> poseChannels(const Scene &scene, const Catalog &catalog, int index)
{
    const NodeKind &kind = catalog.kindOf(scene.node(index));
    std::vector<ChannelRef> channels = listedChannels(scene, catalog, index);
    std::erase_if(channels, [&](const ChannelRef &channel) {
        const QString &group = kind.propertyOf(*kind.channel(channel.channel)).group;
        return group != u"Transform" && group != u"Joint" && group != u"Constraint" && !isAnimated(scene, channel);
    });
    return channels;
}

QString poseKey(const Node &node)
{
    return jointKey(node).isEmpty() ? node.id.text() : jointKey(node);
}

bool isPickable(const Scene &scene, int index)
{
    for (; index != Scene::noNode; index = scene.parentOf(index)) {
        const auto found = scene.node(index).values.find(QStringLiteral("pickable"));
        if (found != scene.node(index).values.end() && !std::get<bool>(found->second))
            return false;
    }
    return true;
}

int jointAbove(const Scene &scene, int index)
{
    do
        index = scene.parentOf(index);
    while (index != Scene::noNode && !isJoint(scene.node(index)));
    return index;
}

} // namespace marey::scene
