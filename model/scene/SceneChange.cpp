#include "model/scene/SceneChange.h"

#include "model/scene/Capture.h"

#include <algorithm>

namespace marey::scene {

SceneChange::SceneChange(Scene from, Scene to)
    : before(std::move(from)),
      after(std::move(to)),
      hierarchy(!after.hasSameHierarchy(before)),
      timing(after.timing() != before.timing()),
      annotations(&after.annotations() != &before.annotations()),
      nodes(after.nodesChangedFrom(before))
{
    const auto playsOtherwise = [&](int index) {
        const Node &now = after.node(index);
        const Node &was = before.node(index);
        return now.strips != was.strips || jointKey(now) != jointKey(was) ||
               movesWithoutStrips(now) != movesWithoutStrips(was);
    };
    const bool sameClips =
        &after.clips() == &before.clips() || std::ranges::equal(after.clips(), before.clips(), &ClipPtr::is);
    captures = hierarchy || !sameClips || std::ranges::any_of(nodes, playsOtherwise);
}

} // namespace marey::scene
