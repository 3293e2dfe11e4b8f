#include "model/geometry/Shapes.h"

#include "model/geometry/Surface.h"

#include <algorithm>
#include <numbers>

namespace marey::geometry {

namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using std::numbers::pi;

/// Adds the surface swept round Y by a profile of (radius, height), whose outside is on its right as it goes up.
void revolve(Mesh &mesh, const std::function<Vector2d(double v)> &profile, int uSteps, int vSteps)
{
    const auto surface = [&](double u, double v) {
        const Vector2d at = profile(v);
        return Vector3d(at[0] * std::sin(2 * pi * u), at[1], at[0] * std::cos(2 * pi * u));
    };
    appendSurface(mesh, surface, uSteps, vSteps);
}

void revolveLine(Mesh &mesh, const Vector2d &from, const Vector2d &to, int resolution, int steps = 1)
{
    revolve(mesh, [&](double v) { return Vector2d(from + v * (to - from)); }, resolution, steps);
}

/// The angles are measured upwards from straight out, in turns.
void revolveArc(Mesh &mesh, const Vector2d &centre, double radius, double from, double to, int resolution, int steps)
{
    const auto arc = [&](double v) {
        const double angle = 2 * pi * std::lerp(from, to, v);
        return Vector2d(centre + radius * Vector2d(std::cos(angle), std::sin(angle)));
    };
    revolve(mesh, arc, resolution, steps);
}

void appendSquare(Mesh &mesh, const Vector3d &centre, const Vector3d &alongU, const Vector3d &alongV, int steps)
{
    const auto surface = [&](double u, double v) {
        return Vector3d(centre + (2 * u - 1) * alongU + (2 * v - 1) * alongV);
    };
    appendSurface(mesh, surface, steps, steps);
}

} // namespace

Mesh sphere(int resolution)
{
    Mesh mesh;
    revolveArc(mesh, {0, 0}, 1, -0.25, 0.25, resolution, std::max(2, resolution / 2));
    return mesh;
}

Mesh box()
{
    Mesh mesh;
    for (int axis = 0; axis < 3; ++axis) {
        for (const double side : {-1.0, 1.0}) {
            appendSquare(mesh, side * Vector3d::Unit(axis), side * Vector3d::Unit((axis + 1) % 3),
                         Vector3d::Unit((axis + 2) % 3), 1);
        }
    }
    return mesh;
}

Mesh cylinder(int resolution)
{
    Mesh mesh;
    revolveLine(mesh, {0, -1}, {1, -1}, resolution);
    revolveLine(mesh, {1, -1}, {1, 1}, resolution);
    revolveLine(mesh, {1, 1}, {0, 1}, resolution);
    return mesh;
}

Mesh cone(int resolution)
{
    Mesh mesh;
    revolveLine(mesh, {0, -1}, {1, -1}, resolution);
    // Several rings, or the normals that fan out at the apex would streak the whole side.
    revolveLine(mesh, {1, -1}, {0, 1}, resolution, std::max(1, resolution / 6));
    return mesh;
}

Mesh capsule(int resolution)
{
    Mesh mesh;
    const int steps = std::max(1, resolution / 4);
    revolveArc(mesh, {0, -0.5}, 0.5, -0.25, 0, resolution, steps);
    revolveLine(mesh, {0.5, -0.5}, {0.5, 0.5}, resolution);
    revolveArc(mesh, {0, 0.5}, 0.5, 0, 0.25, resolution, steps);
    return mesh;
}

Mesh torus(int resolution, double tubeRadius)
{
    Mesh mesh;
    revolveArc(mesh, {1, 0}, tubeRadius, 0, 1, resolution, std::max(3, resolution / 2));
    return mesh;
}

Mesh plane(int resolution)
{
    Mesh mesh;
    appendSquare(mesh, Vector3d::Zero(), Vector3d::UnitZ(), Vector3d::UnitX(), std::max(1, resolution / 12));
    return mesh;
}

} // namespace marey::geometry
