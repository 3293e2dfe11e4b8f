#include "model/geometry/Shapes.h"

#include "model/geometry/Surface.h"
#include "tests/support/Support.h"

#include <numbers>

namespace shapes_test {

using namespace marey;
using namespace marey::geometry;
using Eigen::Vector3d;
using std::numbers::pi;

namespace {

struct Measures {
    double area = 0;
    /// Positive only if the triangles are wound anticlockwise from outside.
    double volume = 0;
    /// Zero for a closed surface.
    Vector3d flux = Vector3d::Zero();
    /// The least cosine between a vertex's normal and its triangle's.
    double agreement = 1;
};

Measures measure(const Mesh &mesh)
{
    Measures sum;
    for (const auto &corners : mesh.triangles()) {
        const auto at = [&](int corner) { return Vector3d(mesh.vertices[corners[corner]].position.cast<double>()); };
        const Vector3d face = (at(1) - at(0)).cross(at(2) - at(0)) / 2;
        sum.area += face.norm();
        sum.volume += face.dot(at(0)) / 3;
        sum.flux += face;
        for (const std::uint32_t corner : corners)
            sum.agreement = std::min(sum.agreement, face.normalized().dot(mesh.vertices[corner].normal.cast<double>()));
    }
    return sum;
}

} // namespace

class ShapesTest : public QObject
{
    Q_OBJECT

private slots:
    void solidsMatchTheirFormulas_data()
    {
        QTest::addColumn<Mesh>("mesh");
        QTest::addColumn<double>("area");
        QTest::addColumn<double>("volume");
        QTest::addColumn<double>("halfWidth");
        QTest::addColumn<double>("halfHeight");
        QTest::newRow("sphere") << sphere(128) << 4 * pi << 4 * pi / 3 << 1.0 << 1.0;
        QTest::newRow("box") << box() << 24.0 << 8.0 << 1.0 << 1.0;
        QTest::newRow("cylinder") << cylinder(128) << 6 * pi << 2 * pi << 1.0 << 1.0;
        QTest::newRow("cone") << cone(128) << pi * (1 + std::sqrt(5)) << 2 * pi / 3 << 1.0 << 1.0;
        QTest::newRow("capsule") << capsule(128) << 2 * pi << pi / 4 + pi / 6 << 0.5 << 1.0;
        QTest::newRow("torus") << torus(128, 0.25) << pi * pi << pi * pi / 8 << 1.25 << 0.25;
    }

    void solidsMatchTheirFormulas()
    {
        QFETCH(Mesh, mesh);
        QFETCH(double, area);
        QFETCH(double, volume);
        QFETCH(double, halfWidth);
        QFETCH(double, halfHeight);
        const Measures measured = measure(mesh);
        VERIFY_NEAR(measured.area, area, 0.003 * area);
        VERIFY_NEAR(measured.volume, volume, 0.003 * volume);
        VERIFY_NEAR(measured.flux.norm(), 0, 1e-5);
        QVERIFY(measured.agreement > 0.99);
        for (const Vertex &vertex : mesh.vertices)
            VERIFY_NEAR(vertex.normal.norm(), 1, 1e-5);
        const Vector3d half(halfWidth, halfHeight, halfWidth);
        VERIFY_NEAR((mesh.bounds.max().cast<double>() - half).norm(), 0, 1e-5);
        VERIFY_NEAR((mesh.bounds.min().cast<double>() + half).norm(), 0, 1e-5);
    }

    void coarsestShapesAreStillSolids()
    {
        // A prism and a pyramid on an equilateral triangle whose corners are on the unit circle.
        const double base = 3 * std::sqrt(3) / 4;
        VERIFY_NEAR(measure(cylinder(3)).volume, 2 * base, 1e-5);
        VERIFY_NEAR(measure(cone(3)).volume, 2 * base / 3, 1e-5);
        VERIFY_NEAR(measure(sphere(3)).volume, 2 * base / 3, 1e-5);
        QCOMPARE(sphere(3).triangles().size(), 6U);
    }

    void sphereNormalsAreRadialEvenAtThePoles()
    {
        for (const Vertex &vertex : sphere(16).vertices)
            VERIFY_NEAR((vertex.normal - vertex.position).norm(), 0, 1e-3);
    }

    void planeFacesUp()
    {
        const Measures measured = measure(plane(48));
        VERIFY_NEAR((measured.flux - Vector3d(0, 4, 0)).norm(), 0, 1e-5);
        VERIFY_NEAR(measured.agreement, 1, 1e-6);
    }

    void surfaceWithNoAreaHasNoTrianglesAndUsableNormals()
    {
        Mesh mesh;
        appendSurface(mesh, [](double u, double) { return Vector3d(u, 0, 0); }, 4, 4);
        QVERIFY(mesh.triangles().empty());
        for (const Vertex &vertex : mesh.vertices)
            VERIFY_NEAR(vertex.normal.norm(), 1, 1e-6);
    }
};

QTEST_APPLESS_MAIN(ShapesTest)

} // namespace shapes_test

#include "ShapesTest.moc"
