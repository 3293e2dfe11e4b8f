#include "widgets/viewport/KeyedFrames.h"

namespace marey::viewport {

std::set<int> keyedFrames(const eval::CompiledScene &compiled, int node, FrameRange range)
{
    const scene::Scene &scene = compiled.scene();
    std::vector<int> placing;
    for (int above = node; above != scene::Scene::noNode; above = scene.parentOf(above))
        placing.push_back(above);
    for (const eval::IkBinding &binding : compiled.ikBindings()) {
        if (node >= binding.joints.front() && node < scene.subtreeEnd(binding.joints.front()))
            placing.push_back(binding.target);
    }

    const double start = (range.first - 0.5) / scene.timing().fps;
    const double end = (range.last + 0.5) / scene.timing().fps;
    std::set<int> frames;
    for (const int index : placing) {
        for (const auto &[channel, curve] : scene.node(index).curves) {
            auto key = std::ranges::lower_bound(curve->keys, start, {}, &scene::Key::time);
            for (; key != curve->keys.end() && key->time < end; ++key)
                frames.insert(scene.timing().frameAt(key->time));
        }
    }
    return frames;
}

} // namespace marey::viewport
