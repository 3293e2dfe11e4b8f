#include "model/assets/Mesh.h"

#include <algorithm>
#include <span>

namespace marey::assets {

namespace {

/// Returns how many have any weight. A vertex with no weight at all goes with its first joint.
int normalise(std::span<Influence> influences)
{
    float sum = 0;
    for (Influence &influence : influences)
        sum += influence.weight = std::isfinite(influence.weight) ? std::max(influence.weight, 0.0F) : 0;
    if (!std::isnormal(sum)) {
        std::ranges::fill(influences.subspan(1), Influence());
        influences[0].weight = sum = 1;
    }
    std::ranges::sort(influences, [](const Influence &a, const Influence &b) {
        return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
    });
    int used = 0;
    for (Influence &influence : influences) {
        used += influence.weight > 0 ? 1 : 0;
        influence = influence.weight > 0 ? Influence{influence.joint, influence.weight / sum} : Influence();
    }
    return used;
}

} // namespace

void Surface::finish()
{
    int most = 0;
    for (std::size_t first = 0; first < influences.size(); first += influencesEach)
        most = std::max(most, normalise(std::span(influences).subspan(first, influencesEach)));
    for (std::size_t at = 0; most < influencesEach && at < vertices.size() * most; ++at)
        influences[at] = influences[at / most * influencesEach + at % most];
    influences.resize(vertices.size() * most);
    influencesEach = most;

    boxes.assign(1, {});
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        if (most == 0)
            boxes[0].extend(vertices[vertex].position);
        for (const auto &[joint, weight] : std::span(influences).subspan(vertex * most, most)) {
            if (joint >= boxes.size())
                boxes.resize(joint + 1);
            if (weight > 0)
                boxes[joint].extend(vertices[vertex].position);
        }
    }
}

qint64 Mesh::vertexCount() const
{
    qint64 count = 0;
    for (const Surface &surface : surfaces)
        count += std::ssize(surface.vertices) * std::ssize(surface.primitives);
    return count;
}

} // namespace marey::assets
