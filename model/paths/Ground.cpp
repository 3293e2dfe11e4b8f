#include "model/paths/Ground.h"

#include <algorithm>

namespace marey::animation {

namespace {

/// Whether the point, which lies in the triangle's plane, is inside it. Neighbours overlap a little, so that no crack
/// is left.
bool holds(const Ground::Triangle &triangle, const Vector3 &normal, const Vector3 &point)
{
    for (int corner = 0; corner < 3; ++corner) {
        const Vector3 edge = triangle[(corner + 1) % 3] - triangle[corner];
        if (edge.cross(point - triangle[corner]).dot(normal) < -1e-6 * edge.norm())
            return false;
    }
    return true;
}

Vector3 areaOf(const Ground::Triangle &triangle)
{
    return (triangle[1] - triangle[0]).cross(triangle[2] - triangle[0]) / 2;
}

} // namespace

Ground::Ground(std::vector<Triangle> triangles) : m_triangles(std::move(triangles))
{
    std::erase_if(m_triangles, [](const Triangle &triangle) { return !std::isnormal(areaOf(triangle).norm()); });
    build(0, static_cast<int>(m_triangles.size()));
}

void Ground::build(int first, int count)
{
    constexpr int leafSize = 4;
    const std::span own = std::span(m_triangles).subspan(first, count);
    const std::size_t index = m_nodes.size();
    Node node{.first = first, .count = count <= leafSize ? count : 0};
    Eigen::AlignedBox3d centres;
    for (const auto &[a, b, c] : own) {
        node.box.extend(a).extend(b).extend(c);
        centres.extend(a + b + c);
    }
    m_nodes.push_back(node);
    if (count > leafSize) {
        int axis = 0;
        centres.sizes().maxCoeff(&axis);
        std::ranges::nth_element(own, own.begin() + count / 2, {},
                                 [axis](const Triangle &of) { return of[0][axis] + of[1][axis] + of[2][axis]; });
        build(first, count / 2);
        build(first + count / 2, count - count / 2);
    }
    m_nodes[index].next = static_cast<int>(m_nodes.size());
}

template <typename Test, typename Visit>
void Ground::forEachNear(const Test &isNear, const Visit &visit) const
{
    for (int at = 0; at < std::ssize(m_nodes);) {
        const Node &node = m_nodes[at];
        const bool enters = isNear(node.box);
        for (const Triangle &triangle : std::span(m_triangles).subspan(node.first, enters ? node.count : 0))
            visit(triangle);
        at = enters ? at + 1 : node.next;
    }
}

std::optional<double> Ground::floorAt(const Vector3 &place, double headroom) const
{
    // With whether each faces down.
    thread_local std::vector<std::pair<double, bool>> heights;
    heights.clear();
    const Vector3 reach(1e-6, std::numeric_limits<double>::max() / 2, 1e-6);
    const Eigen::AlignedBox3d column(place - reach, place + reach);
    forEachNear([&](const Eigen::AlignedBox3d &box) { return box.intersects(column); },
                [&](const Triangle &triangle) {
                    const Vector3 normal = areaOf(triangle).normalized();
                    if (std::abs(normal.y()) < 1e-3)
                        return;
                    const double height = place.y() + normal.dot(triangle[0] - place) / normal.y();
                    if (holds(triangle, normal, {place.x(), height, place.z()}))
                        heights.emplace_back(height, normal.y() < 0);
                });
    std::ranges::sort(heights);

    std::optional<double> nearest;
    for (std::size_t at = 0; at < heights.size(); ++at) {
        const auto [height, facesDown] = heights[at];
        // Between a face that looks down and one that looks up is the inside of a block.
        const bool hasRoom = at + 1 == heights.size() ||
                             (heights[at + 1].first - height > headroom && (!facesDown || heights[at + 1].second));
        if (hasRoom && (!nearest || std::abs(height - place.y()) < std::abs(*nearest - place.y())))
            nearest = height;
    }
    return nearest;
}

std::optional<Ground::Hit> Ground::sweep(const Vector3 &from, const Vector3 &to, double radius, double gap) const
{
    std::optional<Hit> first;
    const Vector3 reach = Vector3::Constant(radius + std::abs(gap));
    const Eigen::AlignedBox3d swept(from.cwiseMin(to) - reach, from.cwiseMax(to) + reach);
    const Vector3 way = (to - from).normalized();
    const auto isNear = [&](const Eigen::AlignedBox3d &box) {
        return box.intersects(swept) &&
               (box.center() - from).cross(way).norm() <= box.diagonal().norm() / 2 + reach.x();
    };
    forEachNear(isNear, [&](const Triangle &triangle) {
        const Vector3 front = areaOf(triangle).normalized();
        const Vector3 normal = front.dot(from - triangle[0]) < 0 ? Vector3(-front) : front;
        const double before = normal.dot(from - triangle[0]);
        const double after = normal.dot(to - triangle[0]);
        if (after - radius >= std::min(before - radius, 0.0) + gap)
            return;
        const auto shareTo = [&](double height) {
            return std::clamp((before - height) / std::max(before - after, 1e-30), 0.0, 1.0);
        };
        const auto isOver = [&](double share) { return holds(triangle, front, from + share * (to - from)); };
        // One that comes in over an edge touches the plane before it is over the face.
        if ((!first || shareTo(radius) < first->fraction) && (isOver(shareTo(radius)) || isOver(shareTo(0))))
            first = Hit{shareTo(radius), normal};
    });
    return first;
}

std::optional<double> Terrain::floorAt(const Vector3 &place, double headroom) const
{
    const double rise = toWorld(1, 1);
    const Vector3 world = toWorld * place;
    const std::optional<double> height = rise > 1e-9 ? ground->floorAt(world, headroom * rise) : std::nullopt;
    return height ? std::optional(place.y() + (*height - world.y()) / rise) : std::nullopt;
}

std::vector<double> Terrain::levelsUnder(std::span<const Vector3> places, double headroom) const
{
    std::vector<double> levels;
    levels.reserve(places.size());
    for (const Vector3 &place : places) {
        const double last = levels.empty() ? place.y() : levels.back();
        const std::optional<double> floor = floorAt({place.x(), last, place.z()}, headroom);
        const bool isOverhead = floor && !levels.empty() && *floor > last + headroom;
        levels.push_back(floor && !isOverhead ? *floor : place.y());
    }
    return levels;
}

} // namespace marey::animation
