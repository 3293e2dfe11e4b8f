#include "model/edit/clips/Bake.h"

#include "model/edit/nodes/Ids.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/scene/Capture.h"
#include "model/scene/Channels.h"

namespace marey::edit {

using namespace scene;

QString keyFor(Node &joint, Clip &clip)
{
    if (jointKey(joint).isEmpty())
        joint.values["bind"] =
            unusedText(joint.id.text(), [&](const QString &key) { return clip.tracks.contains(key); });
    clip.tracks.try_emplace(jointKey(joint));
    return jointKey(joint);
}

ClipId bakeClip(Scene &scene, const eval::Context &context, int character, const QString &name,
                const animation::SampleTimes &times)
{
    const Scene shown = scene;
    Clip clip{.id = unusedClipId(shown, name), .name = name, .fps = times.fps, .frameCount = times.frames.count()};
    for (const int index : jointsOf(shown, character)) {
        Node joint = shown.node(index);
        for (const ChannelRef &channel : animatedChannels(shown, context, index)) {
            const eval::ChannelFunction function(shown, context, channel);
            std::vector<double> samples(clip.frameCount);
            for (int frame = 0; frame < clip.frameCount; ++frame)
                samples[frame] = function.value(times.timeOf(times.frames.first + frame));
            const QString key = keyFor(joint, clip);
            clip.tracks[key][channel.channel] = std::move(samples);
        }
        scene = scene.withNode(std::move(joint));
    }
    scene = scene.withClip(clip);
    return clip.id;
}

} // namespace marey::edit
