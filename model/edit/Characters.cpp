#include "model/edit/Characters.h"

#include "model/edit/Ids.h"

#include <algorithm>

namespace marey::edit {

using namespace scene;

Result<int> findCharacter(const Scene &scene, const NodeId &id)
{
    const int index = scene.indexOf(id);
    if (index == Scene::noNode || scene.node(index).type != u"character")
        return Diagnostic{QString("there is no character \"%1\"").arg(id.text())};
    if (std::ranges::none_of(scene.childrenOf(index), [&](int child) { return scene.node(child).type == u"joint"; }))
        return Diagnostic{QString("\"%1\" has no joints").arg(scene.node(index).name)};
    return index;
}

Result<int> findPlayer(const Scene &scene, const NodeId &id)
{
    Result<int> index = findCharacter(scene, id);
    const auto isMissing = [&](const Strip &strip) { return !scene.clip(strip.clip); };
    if (index && (scene.node(*index).strips.empty() || std::ranges::any_of(scene.node(*index).strips, isMissing)))
        return Diagnostic{QString("\"%1\" has no captured motion").arg(scene.node(*index).name)};
    return index;
}

bool othersPlay(const Scene &scene, int character, const ClipId &clip)
{
    const auto plays = [&](const Strip &strip) { return clip.isEmpty() || strip.clip == clip; };
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (index != character && std::ranges::any_of(scene.node(index).strips, plays))
            return true;
    }
    return false;
}

void unshareClips(Scene &scene, int character)
{
    Node node = scene.node(character);
    for (std::size_t at = 0; at < node.strips.size(); ++at) {
        const ClipPtr shared = scene.clip(node.strips[at].clip);
        if (!shared || !othersPlay(scene, character, shared->id))
            continue;
        Clip copy = *shared;
        copy.id = unusedClipId(scene, shared->id.text());
        for (Strip &strip : node.strips) {
            if (strip.clip == shared->id)
                strip.clip = copy.id;
        }
        scene = scene.withClip(std::move(copy));
    }
    scene = scene.withNode(std::move(node));
}

} // namespace marey::edit
