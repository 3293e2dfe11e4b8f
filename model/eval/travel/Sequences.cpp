#include "model/eval/travel/Sequences.h"

#include "model/eval/travel/Memo.h"
#include "model/eval/travel/MemoKeys.h"
#include "model/motion/Sequence.h"
#include "model/scene/Capture.h"

namespace marey::eval {

using namespace scene;
using motion::Sequence;

namespace {

struct TakeSource {
    FrameRange frames;
    ClipPtr clip;
    /// By point.
    QStringList jointKeys;
    Shared<motion::Rig> rig;

    bool operator==(const TakeSource &) const = default;
};

struct SequenceSource {
    std::vector<Sequence::Part> parts;
    Shared<motion::Rig> rig;

    bool operator==(const SequenceSource &) const = default;
};

} // namespace

bool playsSequence(const Scene &scene, int index)
{
    return !scene.node(index).strips.empty() && mayPerform(scene, index) && followedPath(scene, index) == Scene::noNode;
}

Result<Role> sequenceRole(const Scene &scene, const Catalog &, int character, const Figure &figure)
{
    static Memo<TakeSource, motion::Take> takes;
    static Memo<SequenceSource, Sequence> sequences;

    const std::vector<Strip> &strips = scene.node(character).strips;
    if (strips.empty() || figure.skeleton().empty())
        return Role();
    const QStringList keys = jointKeysOf(scene, figure);

    const double delay = strips.front().start;
    SequenceSource source{.rig = figure.rig()};
    source.parts.reserve(strips.size());
    for (const Strip &strip : strips) {
        const ClipPtr clip = scene.clip(strip.clip);
        if (!clip)
            return Diagnostic{QString("the clip \"%1\" does not exist").arg(strip.clip.text())};
        auto take = takes.get({{strip.firstFrame, strip.endFrame(*clip)}, clip, keys, source.rig},
                              [&] { return std::make_shared<const motion::Take>(figure.take(strip, *clip)); });
        source.parts.push_back({std::move(take), strip.start - delay, strip.speed, strip.fade, strip.linesUp});
    }
    return Role{sequences.get(source, [&] { return std::make_shared<const Sequence>(*source.rig, source.parts); }),
                delay};
}

} // namespace marey::eval
