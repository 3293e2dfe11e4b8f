#include "model/sources/retarget/Shapes.h"

#include <set>

namespace marey::animation::retarget {

namespace {

constexpr int directionCount = 50;

/// To the faces, edges and corners of a cube, and between its faces and edges.
const Points &directions()
{
    static const Points all = [] {
        std::vector<Eigen::Vector3f> ways;
        for (int code = 0; code < 125; ++code) {
            const Eigen::Vector3i way(code % 5 - 2, code / 5 % 5 - 2, code / 25 - 2);
            if (const int squared = way.squaredNorm(); squared == 5 || (squared > 0 && squared < 4))
                ways.emplace_back(way.cast<float>().normalized());
        }
        Points rows(ways.size(), 3);
        for (Eigen::Index at = 0; at < rows.rows(); ++at)
            rows.row(at) = ways[at];
        return rows;
    }();
    return all;
}

Eigen::AlignedBox3d boxOf(const Points &points)
{
    return {points.colwise().minCoeff().cast<double>().transpose(),
            points.colwise().maxCoeff().cast<double>().transpose()};
}

Eigen::Matrix<float, 9, 3> paletteOf(const Sole::Turns &turns)
{
    Eigen::Matrix<float, 9, 3> palette;
    for (int part = 0; part < 3; ++part)
        palette.middleRows<3>(3L * part) = turns[part].toRotationMatrix().transpose().cast<float>();
    return palette;
}

} // namespace

Sole::Sole(const std::vector<Vertex> &vertices, bool rolls) : m_vertices(vertices.size(), 9)
{
    for (Eigen::Index at = 0; at < m_vertices.rows(); ++at)
        m_vertices.row(at) = vertices[at];
    const Quaternion none = Quaternion::Identity();
    Points points;
    place({none, none, none}, points);
    m_box = boxOf(points);

    std::set<Eigen::Index> kept;
    const auto keepFurthest = [&](const Eigen::Vector3f &way) {
        Eigen::Index furthest = 0;
        points.lazyProduct(way).eval().maxCoeff(&furthest);
        kept.insert(furthest);
        return furthest;
    };
    for (Eigen::Index at = 0; at < directions().rows(); ++at) {
        keepFurthest(directions().row(at));
    }
    for (const double degrees : {-35, -25, -15, -8, -3, -1, 1, 3, 8, 15, 25, 35, 50, 65}) {
        const auto pitched = [](double by) { return fromRotationVector(kinematics::toRadians(by) * Vector3::UnitX()); };
        for (const double toes : {degrees, std::min(degrees, 0.0)}) {
            place({pitched(degrees / 2 + 5), pitched(degrees), pitched(toes)}, points);
            for (const float roll : rolls ? std::vector{-0.2F, -0.03F, 0.03F, 0.2F} : std::vector<float>()) {
                const Eigen::Index lowest = keepFurthest({roll, -1, 0});
                m_followsShin = m_followsShin || vertices[lowest].head<3>().norm() > 0.02 * m_box.diagonal().norm();
            }
        }
    }
    m_vertices.resize(std::ssize(kept), 9);
    for (Eigen::Index row = 0; const Eigen::Index at : kept)
        m_vertices.row(row++) = vertices[at];
}

[[gnu::flatten]] void Sole::place(const Turns &turns, Points &points) const
{
    const Eigen::Matrix<float, 9, 3> palette = paletteOf(turns);
    points.resize(m_vertices.rows(), 3);
    for (int axis = 0; axis < 3; ++axis) {
        const auto term = [&](int at) { return m_vertices.col(at) * palette(at, axis); };
        points.col(axis) = term(0) + term(1) + term(2) + term(3) + term(4) + term(5) + term(6) + term(7) + term(8);
    }
}

Hull::Hull(int owner, const std::vector<Eigen::Vector3f> &points, bool isColumn)
    : bone(owner), m_offsets(directions().rows()), m_corners(directions().rows(), 3), m_isColumn(isColumn)
{
    Points all(points.size(), 3);
    for (Eigen::Index at = 0; at < all.rows(); ++at)
        all.row(at) = points[at];
    for (Eigen::Index at = 0; at < m_offsets.size(); ++at) {
        Eigen::Index furthest = 0;
        m_offsets[at] = all.lazyProduct(Eigen::Vector3f(directions().row(at))).eval().maxCoeff(&furthest);
        m_corners.row(at) = points[furthest];
    }
    m_box = boxOf(all);
    size = (all.rowwise() - m_box.center().cast<float>().transpose()).rowwise().norm().maxCoeff();
}

[[gnu::flatten]] Vector3 Hull::escape(const Points &points, double radius, const Vector3 &barred,
                                      const Vector3 &leaning) const
{
    using ByFace = Eigen::Array<float, directionCount, 1>;
    const Eigen::Map<const Eigen::Array<float, directionCount, 3>> normals(directions().data());
    const auto along = [&](const Eigen::Vector3f &way) -> ByFace {
        return normals.col(0) * way.x() + normals.col(1) * way.y() + normals.col(2) * way.z();
    };
    const ByFace offsets = m_offsets.array() + static_cast<float>(radius);
    // The face that one point is furthest outside nearly always parts them all, if any does.
    Eigen::Index face = 0;
    (offsets - along(points.row(0))).eval().minCoeff(&face);
    if ((points.col(0) * normals(face, 0) + points.col(1) * normals(face, 1) + points.col(2) * normals(face, 2))
            .minCoeff() >= offsets[face])
        return Vector3::Zero();
    ByFace depths = ByFace::Zero();
    for (Eigen::Index at = 0; at < points.rows(); ++at)
        depths = depths.max(offsets - along(points.row(at)));
    if (depths.minCoeff() <= 0)
        return Vector3::Zero();

    // A soft minimum over the faces, so that the way does not jump from one to the next.
    const ByFace barring = along(barred.cast<float>());
    const ByFace allowed = (1 - static_cast<float>(2 - barred.squaredNorm()) * barring.square()).max(0.01F).sqrt();
    const ByFace costs = depths / allowed - along(leaning.cast<float>()) +
                         static_cast<float>(m_isColumn ? size : 0) * normals.col(1).square();
    const ByFace weights = ((costs.minCoeff() - costs) / static_cast<float>(0.12 * size + 1e-12)).max(-30).exp();
    const Vector3 mean((weights * normals.col(0)).sum(), (weights * normals.col(1)).sum(),
                       (weights * normals.col(2)).sum());
    const Vector3 way = kinematics::directionOr(mean - mean.dot(barred) * barred, Vector3::Zero());
    // It falls short for points that are barely inside another face, so that it grows smoothly from zero.
    return (depths / along(way.cast<float>()).max(0.25F)).minCoeff() * way;
}

double Hull::reach(const Vector3 &way) const
{
    return m_corners.lazyProduct(way.cast<float>()).eval().maxCoeff();
}

} // namespace marey::animation::retarget
