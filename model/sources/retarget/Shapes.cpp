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
    m_box = {points.colwise().minCoeff().cast<double>().transpose(),
             points.colwise().maxCoeff().cast<double>().transpose()};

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
    const Eigen::RowVector3f middle = (all.colwise().minCoeff() + all.colwise().maxCoeff()) / 2;
    centre = middle.cast<double>();
    size = (all.rowwise() - middle).rowwise().norm().maxCoeff();
}

Vector3 Hull::escape(const Points &points, double radius, const Vector3 &barred, const Vector3 &leaning) const
{
    const Points &normals = directions();
    std::array<double, directionCount> depths{};
    for (int at = 0; at < directionCount; ++at) {
        depths[at] = m_offsets[at] + radius -
                     (points.col(0) * normals(at, 0) + points.col(1) * normals(at, 1) + points.col(2) * normals(at, 2))
                         .minCoeff();
        if (depths[at] <= 0)
            return Vector3::Zero();
    }
    // A soft minimum over the faces, so that the way does not jump from one to the next.
    Vector3 way = Vector3::Zero();
    for (int at = 0; at < directionCount; ++at) {
        const Vector3 normal = normals.row(at).cast<double>();
        const Vector3 allowed = normal - normal.dot(barred) * barred;
        const double cost = depths[at] / std::max(allowed.norm(), 0.1) - normal.dot(leaning) +
                            (m_isColumn ? size * normal.y() * normal.y() : 0);
        way += std::exp(-cost / (0.12 * size)) * allowed;
    }
    way = way.stableNormalized();
    // It falls short for points that are barely inside another face, so that it grows smoothly from zero.
    double least = std::numeric_limits<double>::infinity();
    for (int at = 0; at < directionCount; ++at)
        least = std::min(least, depths[at] / std::max(normals.row(at).cast<double>().dot(way), 0.25));
    return way.allFinite() ? Vector3(least * way) : Vector3::Zero();
}

double Hull::reach(const Vector3 &way) const
{
    return m_corners.lazyProduct(way.cast<float>()).eval().maxCoeff();
}

} // namespace marey::animation::retarget
