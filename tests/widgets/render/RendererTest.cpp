#include "widgets/render/Renderer.h"

#include "model/geometry/Shapes.h"
#include "model/geometry/Sheet.h"
#include "tests/support/Support.h"
#include "widgets/render/OffscreenContext.h"
#include "widgets/render/Orbit.h"
#include "widgets/render/passes/Detail.h"
#include "widgets/render/passes/Gl.h"

namespace renderer_test {

using namespace marey;
using namespace marey::render;
using eval::Drawables;
using std::numbers::pi;

namespace {

constexpr QSize picture(400, 300);
const eval::Color green(0, 1, 0);

/// From 5 m, showing 3 m of height at the target: 100 pixels to the metre.
Camera cameraOn(const Vector3 &target, double pitch = 0, Projection projection = Projection::Orthographic)
{
    Camera camera = Orbit{target, 0, pitch, 5, projection}.camera();
    camera.fov = kinematics::toDegrees(2 * std::atan(0.3));
    return camera;
}

Drawables bone(const Vector3 &from, const Vector3 &to, double radius)
{
    return {.capsules = {{from, to, radius, green}}};
}

Drawables solid(geometry::Mesh mesh, const Vector3 &at, const Vector3 &scale)
{
    const kinematics::Transform transform(Eigen::Translation3d(at) * Eigen::Scaling(scale));
    return {.meshes = {{std::make_shared<const geometry::Mesh>(std::move(mesh)), transform, green}}};
}

/// The pixels of some kind.
struct Patch {
    int area = 0;
    QPointF centre;
};

Patch patchOf(const QImage &image, const std::function<bool(int x, int y)> &belongs)
{
    Patch patch;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (belongs(x, y)) {
                ++patch.area;
                patch.centre += QPointF(x + 0.5, y + 0.5);
            }
        }
    }
    patch.centre /= std::max(1, patch.area);
    return patch;
}

Patch greenPatch(const QImage &image)
{
    return patchOf(image, [&](int x, int y) { return qGreen(image.pixel(x, y)) > qBlue(image.pixel(x, y)) + 8; });
}

Patch changedPatch(const QImage &a, const QImage &b, int byMoreThan)
{
    return patchOf(a, [&](int x, int y) { return std::abs(qGray(a.pixel(x, y)) - qGray(b.pixel(x, y))) > byMoreThan; });
}

/// How far the mesh's triangles get from the unit sphere.
double strayFromSphere(const geometry::Mesh &mesh)
{
    constexpr int steps = 6;
    double most = 0;
    for (const auto &corners : mesh.triangles()) {
        const auto at = [&](int corner) -> Vector3 { return mesh.vertices[corners[corner]].position.cast<double>(); };
        for (int u = 0; u <= steps; ++u) {
            for (int v = 0; u + v <= steps; ++v) {
                const Vector3 point = at(0) + (at(1) - at(0)) * (1.0 * u / steps) + (at(2) - at(0)) * (1.0 * v / steps);
                most = std::max(most, std::abs(point.norm() - 1));
            }
        }
    }
    return most;
}

/// Too small if the mesh has a gap, or triangles that face inwards.
double volumeOf(const geometry::Mesh &mesh)
{
    double volume = 0;
    for (const auto &corners : mesh.triangles()) {
        const auto at = [&](int corner) -> Vector3 { return mesh.vertices[corners[corner]].position.cast<double>(); };
        volume += at(0).dot(at(1).cross(at(2))) / 6;
    }
    return volume;
}

} // namespace

class RendererTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<OffscreenContext> m_context;
    std::unique_ptr<Renderer> m_renderer;
    Statistics m_cost;

    QImage draw(const Drawables &drawables, const Camera &camera, const Options &options = {.grid = false})
    {
        const QSize size = picture * options.pixelRatio;
        const auto image =
            m_context->capture(size, [&] { m_cost = m_renderer->render(drawables, camera, size, options); });
        if (!image)
            qFatal("%s", qPrintable(image.error().toString()));
        return *image;
    }

private slots:
    void initTestCase()
    {
        auto context = OffscreenContext::create();
        VERIFY_OK(context);
        m_context = std::move(*context);
        auto renderer = Renderer::create();
        VERIFY_OK(renderer);
        m_renderer = std::move(*renderer);
    }

    /// Mesa forgives the other order, so no picture here would show it: the test watches the call itself.
    void aUniformBufferHasItsSizeWhenItIsBound()
    {
        // Epoxy sets a function's pointer at its first call.
        draw({}, cameraOn({0, 2, 0}));
        static const auto bind = glBindBufferBase;
        static QList<GLint> sizes;
        const auto restore = qScopeGuard([] { glBindBufferBase = bind; });
        glBindBufferBase = [](GLenum target, GLuint index, GLuint buffer) {
            bind(target, index, buffer);
            glGetBufferParameteriv(target, GL_BUFFER_SIZE, &sizes.emplace_back());
        };

        auto fresh = Renderer::create();
        VERIFY_OK(fresh);
        m_renderer = std::move(*fresh);
        draw({}, cameraOn({0, 2, 0}));
        QCOMPARE(sizes.size(), 1);
        QVERIFY(sizes.first() > 0);
    }

    void softwareDrawsAnEvenShareOfAVastCloud()
    {
        Drawables scene{.clouds = {{.spheres = {100'000, {{0, 90, 0}, 0.5F, {0, 255, 0, 255}}}}}};
        for (float x = 0; auto &sphere : scene.clouds[0].spheres)
            sphere.centre[0] = x++;
        scene.clouds[0].spheres.back().centre = {0, 2, 0};
        const int area = greenPatch(draw(scene, cameraOn({0, 2, 0}))).area;
        if (m_cost.thinning == 1)
            QSKIP("This driver is not software.");
        QCOMPARE(m_cost.thinning, 3);
        VERIFY_NEAR(area, pi * 50 * 50, 250);
    }

    void aPileOfSpheresIsThinnedAndLooksTheSame()
    {
        const Drawables scene{.clouds = {{.spheres = {30'000, {{0, 2, 0}, 0.5F, {0, 255, 0, 255}}}}}};
        VERIFY_NEAR(greenPatch(draw(scene, cameraOn({0, 2, 0}))).area, pi * 50 * 50, 250);
        QVERIFY(m_cost.thinning >= 10);
    }

    void thinningKeepsThingsWhole()
    {
        Drawables scene{.clouds = {{.spheres = {100'000, {{0, 90, 0}, 0.25F, {0, 255, 0, 255}}}, .spheresEach = 2}}};
        for (float x = 0; auto &sphere : scene.clouds[0].spheres)
            sphere.centre[0] = x++;
        scene.clouds[0].spheres[0].centre = {-0.5F, 2, 0};
        scene.clouds[0].spheres[1].centre = {0.5F, 2, 0};
        VERIFY_NEAR(greenPatch(draw(scene, cameraOn({0, 2, 0}))).area, 2 * pi * 25 * 25, 250);
    }

    void aCloudIsRoundSpheresInOneDraw()
    {
        Drawables scene{.clouds = {{.spheres = {{{0, 2, 0}, 0.5F, {0, 255, 0, 255}}}}}};
        const Patch ball = greenPatch(draw(scene, cameraOn({0, 2, 0})));
        VERIFY_NEAR(ball.area, pi * 50 * 50, 250);
        VERIFY_NEAR(QLineF(ball.centre, QPointF(200, 150)).length(), 0, 0.5);
        const int calls = m_cost.drawCalls;
        scene.clouds[0].spheres.resize(5000, {{1, 2, 0}, 0.01F, {0, 255, 0, 255}});
        draw(scene, cameraOn({0, 2, 0}));
        QCOMPARE(m_cost.drawCalls, calls);

        // A wall 0.3 m before its centre leaves a cap of radius 0.4 m.
        scene.clouds[0].spheres.resize(1);
        scene.meshes = solid(geometry::box(), {0, 2, -0.7}, {1, 1, 1}).meshes;
        scene.meshes[0].color = {0, 0, 1};
        VERIFY_NEAR(greenPatch(draw(scene, cameraOn({0, 2, 0}))).area, pi * 40 * 40, 250);
    }

    void glowingSpheresAddUp()
    {
        Drawables scene{.clouds = {{.spheres = {{{0, 2, 0}, 0.2F, {0, 255, 0, 50}}}, .glows = true}}};
        const auto middle = [&](const Drawables &shown) {
            return qGreen(draw(shown, cameraOn({0, 2, 0})).pixel(200, 150));
        };
        const int one = middle(scene) - middle({});
        scene.clouds[0].spheres.push_back(scene.clouds[0].spheres[0]);
        QVERIFY(one > 40);
        // The second fills the same share of what the first left.
        VERIFY_NEAR(middle(scene) - middle({}), one + one * (1 - one / 255.0), 3);
    }

    void aSparkStreaksAlongItsTail()
    {
        Drawables scene{
            .clouds = {{.spheres = {{{0, 2, 0}, 0.05F, {0, 255, 0, 255}}}, .glows = true, .tails = {{1, 0, 3}}}}};
        const QImage image = draw(scene, cameraOn({0, 2, 0}));
        const auto addedAt = [&](int x, int y) { return qGreen(image.pixel(x, y)) - qRed(image.pixel(x, y)); };
        QVERIFY(addedAt(200, 150) > addedAt(240, 150) && addedAt(240, 150) > addedAt(280, 150) &&
                addedAt(280, 150) > 25);
        for (const QPoint dark : {QPoint(180, 150), QPoint(240, 130), QPoint(320, 150)})
            QVERIFY(addedAt(dark.x(), dark.y()) < 10);
    }

    void aSpotLightsOnlyItsCone()
    {
        const Drawables dark{.lights = {{.position = {0, 2, 0}, .color = {1, 1, 1}, .strength = 0}}};
        Drawables lit = dark;
        lit.lights[0] = {.position = {0, 2, 0},
                         .color = {1, 1, 1},
                         .strength = 3,
                         .range = 50,
                         .cone = eval::Cone{-Vector3::UnitY(), std::atan(0.5), std::atan(0.5)}};
        const Patch pool = changedPatch(draw(lit, cameraOn({0, 0, 0}, 90)), draw(dark, cameraOn({0, 0, 0}, 90)), 10);
        VERIFY_NEAR(std::sqrt(pool.area / pi), 100, 2);
    }

    void eachLightCastsItsOwnShadow()
    {
        Drawables scene = solid(geometry::sphere(48), {0, 1, 0}, Vector3::Constant(0.2));
        for (const Vector3 &way : {Vector3(1, -1, 0), Vector3(-1, -1, 0), Vector3(0, -1, 1), Vector3(0, -1, -1)})
            scene.lights.push_back({.position = {0, 0, 0}, .direction = way.normalized(), .color = {1, 1, 1}});
        const QImage image = draw(scene, cameraOn({0, 0, 0}, 90));
        for (const QPoint shadow : {QPoint(100, 150), QPoint(300, 150), QPoint(200, 50), QPoint(200, 250)})
            QVERIFY(qGray(image.pixel(shadow)) < 0.93 * qGray(image.pixel(270, 220)));
    }

    void aBulbIsBrightAndLetsItsLightOut()
    {
        Drawables scene{.lights = {{.position = {0, 1, 0}, .color = {1, 1, 1}, .strength = 2}}};
        const QImage bare = draw(scene, cameraOn({0, 0, 0}, 90));
        scene.meshes = solid(geometry::sphere(48), {0, 1, 0}, Vector3::Constant(0.2)).meshes;
        scene.meshes[0].color = {1, 0.7F, 0.2F};
        scene.meshes[0].finish.emission = 1;
        const QRgb warm = draw(scene, cameraOn({0, 0, 0}, 90)).pixel(200, 150);
        scene.meshes[0].finish.emission = 30;
        const QImage blazing = draw(scene, cameraOn({0, 0, 0}, 90));
        QVERIFY(qRed(warm) > 230 && qBlue(warm) < 128);
        // It goes to white, and not to a flat yellow.
        QVERIFY(qBlue(blazing.pixel(200, 150)) > 220);
        VERIFY_NEAR(qGray(blazing.pixel(260, 150)), qGray(bare.pixel(260, 150)), 2);
    }

    void aPolishedMetalMirrorsTheSky()
    {
        Drawables scene = solid(geometry::sphere(96), {0, 2, 0}, {1, 1, 1});
        scene.meshes[0].color = {1, 1, 1};
        scene.lights = {{.position = {0, 9, 0}, .color = {1, 1, 1}, .strength = 0}};
        scene.sky = eval::Sky{{0, 0, 0.8F}, {0, 0, 0.8F}, {0.8F, 0, 0}};
        const auto contrast = [&](eval::Finish finish) {
            scene.meshes[0].finish = finish;
            const QImage image = draw(scene, cameraOn({0, 2, 0}));
            return qBlue(image.pixel(200, 125)) - qBlue(image.pixel(200, 175));
        };
        VERIFY_NEAR(contrast({.roughness = 0, .metalness = 1}), 0.8 * 255, 25);
        QVERIFY(contrast({.roughness = 1, .metalness = 1}) < 70 && contrast({.roughness = 0}) < 90);
        QVERIFY(qBlue(draw(scene, cameraOn({0, 2, 0})).pixel(10, 10)) == 204);
    }

    void whatStandsOnAFloorDarkensIt()
    {
        // With no lamp to cast a shadow: on the endless floor, and on ground that is a metre up.
        for (const double level : {0.0, 1.0}) {
            const auto floorBeside = [&](double gap) {
                Drawables scene = solid(geometry::box(), {0, level + gap + 0.3, 0}, Vector3::Constant(0.3));
                scene.lights = {{.position = {0, 9, 0}, .color = {1, 1, 1}, .castsShadows = false}};
                if (level > 0) {
                    scene.meshes.push_back(solid(geometry::box(), {0, 0.5, 0}, {2, 0.5, 2}).meshes[0]);
                    scene.meshes.back().isGround = true;
                }
                return 1.0 * qGreen(draw(scene, cameraOn({0, 0, 0}, 90)).pixel(233, 150));
            };
            QVERIFY(floorBeside(0) < 0.85 * floorBeside(1.5));
            QVERIFY(floorBeside(0) < floorBeside(0.3));
            VERIFY_NEAR(floorBeside(1.5), floorBeside(3), 2);
        }
    }

    void lightsHaveASideAColourAndARange()
    {
        Drawables scene = solid(geometry::sphere(48), {0, 2, 0}, {1, 1, 1});
        scene.meshes[0].color = {1, 1, 1};
        scene.lights = {{.position = {-3, 2, 0}, .color = {0, 0, 1}, .range = 2},
                        {.position = {0, 0, 0}, .direction = Vector3(-1, 0, 0), .color = {1, 0, 0}}};
        const QImage image = draw(scene, cameraOn({0, 2, 0}));
        QVERIFY(qBlue(image.pixel(120, 150)) > qRed(image.pixel(120, 150)) + 50);
        QVERIFY(qRed(image.pixel(280, 150)) > qBlue(image.pixel(280, 150)) + 50);
        scene.lights[0].position.x() = -9;
        QVERIFY(qBlue(draw(scene, cameraOn({0, 2, 0})).pixel(120, 150)) < qBlue(image.pixel(120, 150)) - 30);
    }

    void aLightsShadowFallsInLineWithIt()
    {
        // Both lights put the shadow of a ball at (-1, 1, 0) on the origin; a point light's is twice as wide.
        const Vector3 way = Vector3(1, -1, 0).normalized();
        for (const auto &[direction, width] : {std::pair(std::optional(way), 1), {std::nullopt, 2}}) {
            Drawables scene = solid(geometry::sphere(48), {-1, 1, 0}, Vector3::Constant(0.15));
            scene.lights = {
                {.position = {-2, 2, 0}, .direction = direction, .color = {1, 1, 1}, .strength = 2, .range = 10}};
            const Options plain{.grid = false, .helpers = false};
            const QImage shadowed = draw(scene, cameraOn({0, 0, 0}, 90), plain);
            scene.lights[0].castsShadows = false;
            const Patch shadow = changedPatch(shadowed, draw(scene, cameraOn({0, 0, 0}, 90), plain), 20);
            VERIFY_NEAR(shadow.centre.x(), 200, 8);
            VERIFY_NEAR(shadow.centre.y(), 150, 2);
            VERIFY_NEAR(shadow.area / (pi * 15 * 15 * std::numbers::sqrt2 * width * width), 1, 0.2);
        }
    }

    void ghostsKeepTheirDepth()
    {
        const auto ballAt = [](double z) { return solid(geometry::sphere(48), {0, 2, z}, Vector3::Constant(0.5)); };
        const auto withGhostAt = [&](double z) {
            return draw(ballAt(0), cameraOn({0, 2, 0}), {.grid = false, .ghosts = {{ballAt(z), {1, 0, 0}}}})
                .pixel(200, 150);
        };
        const QRgb plain = draw(ballAt(0), cameraOn({0, 2, 0})).pixel(200, 150);
        QCOMPARE(withGhostAt(-2), plain);
        QCOMPARE(withGhostAt(0), plain);
        QVERIFY(qRed(withGhostAt(2)) > qRed(plain) + 20);
        QVERIFY(qGreen(withGhostAt(2)) > qGreen(plain) / 2);
    }

    void impossibleSizesAreRefused()
    {
        for (const QSize size : {QSize(0, 10), QSize(1'000'000, 10)})
            VERIFY_CONTAINS(m_context->capture(size, [] {}).error().cause, "width and height");
    }

    void capsuleHasItsOutlineInAnyDirection()
    {
        const Vector3 start(0.2, 2, 0);
        for (const Vector3 &along : {Vector3(0, 0, 0), Vector3(0, -1, 0), Vector3(0, 1, 0), Vector3(1, 0, 0),
                                     Vector3(0, 0, 1), Vector3(0, 0, -1), Vector3(-0.6, 0.8, 0.5)}) {
            const Patch seen = greenPatch(draw(bone(start, start + along, 0.3), cameraOn({0, 2, 0})));
            const double area = pi * 30 * 30 + 60 * 100 * along.head<2>().norm();
            VERIFY_NEAR(seen.area, area, 0.035 * area);
            VERIFY_NEAR(seen.centre.x(), 220 + 50 * along.x(), 0.5);
            VERIFY_NEAR(seen.centre.y(), 150 - 50 * along.y(), 0.5);
        }
    }

    void perspectiveShrinksWithDistance()
    {
        for (const double distance : {4.0, 8.0}) {
            const Drawables ball = solid(geometry::sphere(96), {0, 2, 5 - distance}, {1, 1, 1});
            const double radius = 500 * std::tan(std::asin(1 / distance));
            const Patch seen = greenPatch(draw(ball, cameraOn({0, 2, 0}, 0, Projection::Perspective)));
            VERIFY_NEAR(std::sqrt(seen.area / pi), radius, 0.7);
        }
    }

    void staysExactFarFromTheOrigin()
    {
        const Vector3 far(3e6, 2, -3e6);
        const Patch seen =
            greenPatch(draw(bone(far + Vector3(0.1, 0, 0), far + Vector3(0.1, 0, 0), 0.2), cameraOn(far)));
        VERIFY_NEAR(seen.centre.x(), 210, 0.5);
    }

    void mirroredAndFlattenedMeshesAreLitAlike()
    {
        const Camera camera = cameraOn({0, 2, 0});
        const QImage plain = draw(solid(geometry::sphere(48), {0, 2, 0}, {1, 1, 1}), camera);
        QVERIFY(changedPatch(plain, draw(solid(geometry::sphere(48), {0, 2, 0}, {-1, 1, 1}), camera), 6).area < 50);

        const QImage box = draw(solid(geometry::box(), {0, 2, 0}, {1, 0.5, 0.5}), camera);
        const QImage flat = draw(solid(geometry::box(), {0, 2, 0}, {1, 0.5, 0}), camera);
        QCOMPARE(greenPatch(flat).area, 200 * 100);
        QCOMPARE(changedPatch(box, flat, 3).area, 0);
        QCOMPARE(greenPatch(draw(solid(geometry::box(), {0, 2, 0}, {0, 0, 0}), camera)).area, 0);
    }

    void edgesAreAntialiased()
    {
        // The box's right edge runs through the middle of column 250.
        const QImage image = draw(solid(geometry::box(), {0, 2, 0}, {0.505, 0.5, 0.5}), cameraOn({0, 2, 0}));
        VERIFY_NEAR(qGreen(image.pixel(250, 150)),
                    (qGreen(image.pixel(249, 150)) + qGreen(image.pixel(251, 150))) / 2.0, 3);
    }

    void shadowFallsAlongTheLight()
    {
        // Seen from above. The light comes from (-0.12, 0.8, 0.58), so a ball's shadow is an ellipse, displaced by
        // that.
        const Camera camera = cameraOn({0, 0, 0}, 90);
        const QImage bare = draw({}, camera);
        const QImage image = draw(bone({0, 1.2, 0.5}, {0, 1.2, 0.5}, 0.25), camera);
        const Patch shadow = patchOf(
            image, [&](int x, int y) { return y < 170 && qGray(image.pixel(x, y)) < 0.76 * qGray(bare.pixel(x, y)); });
        const double area = pi * 25 * 25 * Vector3(-0.12, 0.8, 0.58).norm() / 0.8;
        VERIFY_NEAR(shadow.area, area, 0.08 * area);
        VERIFY_NEAR(shadow.centre.x(), 200 + 120 * 0.12 / 0.8, 1);
        VERIFY_NEAR(shadow.centre.y(), 200 - 120 * 0.58 / 0.8, 1);

        Drawables overTable = solid(geometry::box(), {0, 0.2, 0}, {50, 0.2, 50});
        overTable.capsules = bone({0, 1.6, 0.5}, {0, 1.6, 0.5}, 0.25).capsules;
        const QImage table = draw(overTable, camera);
        QVERIFY(qGreen(table.pixel(218, 113)) < 0.7 * qGreen(table.pixel(100, 113)));
    }

    void whatIsUnderTheGroundShowsAndCastsNoShadow()
    {
        const Camera camera = cameraOn({0, 0, 0}, 90);
        const QImage image = draw(bone({0, -1, 0}, {0, -1, 0}, 0.3), camera);
        VERIFY_NEAR(greenPatch(image).area, pi * 900, 120);
        QVERIFY(changedPatch(image, draw({}, camera), 2).area < pi * 32 * 32);
    }

    void gridHasMetreLinesAndColouredAxes()
    {
        const Camera camera = cameraOn({0, 0, 0}, 90);
        const QImage bare = draw({}, camera);
        const QImage grid = draw({}, camera, {});
        QVERIFY(qRed(grid.pixel(255, 150)) > qBlue(grid.pixel(255, 150)) + 30);
        QVERIFY(qBlue(grid.pixel(200, 95)) > qRed(grid.pixel(200, 95)) + 30);
        QVERIFY(qGray(grid.pixel(300, 95)) > qGray(bare.pixel(300, 95)) + 4);
        QCOMPARE(grid.pixel(295, 95), bare.pixel(295, 95));
    }

    void helpersShowOnlyWhenAskedFor()
    {
        Drawables scene = solid(geometry::box(), {0, 2, 0}, {0.5, 0.5, 0.5});
        const Camera camera = cameraOn({0, 2, 0});
        const QImage plain = draw(scene, camera);
        scene.markers.push_back({"group", kinematics::Transform(Eigen::Translation3d(1.5, 2, 0)), 1});
        scene.lines = {{{-1.5, 1, 0}, {-1.5, 3, 0}, {0, 0, 1}, 1, 4, 1, eval::Line::Role::Helper}};
        Options options{.selected = {0}, .grid = false};
        options.selectionColor = {1, 0, 0};
        const QImage helped = draw(scene, camera, options);
        QCOMPARE(helped.pixel(250, 150), qRgb(255, 0, 0));
        QCOMPARE(helped.pixel(240, 150), plain.pixel(240, 150));
        QCOMPARE(helped.pixel(50, 100), qRgb(0, 0, 255));
        QVERIFY(qGray(helped.pixel(350, 150)) > 150);
        options.helpers = false;
        QCOMPARE(draw(scene, camera, options), plain);
    }

    void bodiesHideTheScenesLinesButAFloorDoesNot()
    {
        Drawables scene = solid(geometry::box(), {0, 2, 0}, {0.5, 0.5, 0.5});
        const eval::Color red(1, 0, 0);
        scene.lines = {{{-2, 2.2, -1}, {2, 2.2, -1}, red, 1, 4},
                       {{-2, 1.8, 1}, {2, 1.8, 1}, red, 1, 4},
                       {{-2, 1, 1}, {2, 1, 1}, red, 1, 4, 1, eval::Line::Role::Helper}};
        const QImage image = draw(scene, cameraOn({0, 2, 0}), {.grid = false, .helpers = false});
        for (const QPoint shown : {QPoint(50, 130), QPoint(50, 170), QPoint(200, 170)})
            QCOMPARE(image.pixel(shown), qRgb(255, 0, 0));
        for (const QPoint hidden : {QPoint(200, 130), QPoint(200, 250)})
            QVERIFY(qRed(image.pixel(hidden)) < 128);

        Drawables floor = solid(geometry::box(), {0, -0.1, 0}, {3, 0.1, 3});
        floor.lines = {{{-1, 0, 0}, {1, 0, 0}, red, 1, 4}};
        const QImage laid = draw(floor, cameraOn({0, 0, 0}, 15, Projection::Perspective));
        for (int y = 148; y < 152; ++y)
            QVERIFY(qRed(laid.pixel(200, y)) > 240);
    }

    void widthsFollowThePixelRatio()
    {
        const Drawables scene{.lines = {{{-1, 2, 0}, {1, 2, 0}, green, 0, 4}}};
        const Options options{.grid = false, .pixelRatio = 2};
        VERIFY_NEAR(greenPatch(draw(scene, cameraOn({0, 2, 0}), options)).area, 400 * 8, 100);
    }

    void drawCallsDoNotGrowAndMeshesUploadOnce()
    {
        Drawables scene = solid(geometry::box(), {0, 2, 0}, {0.1, 0.1, 0.1});
        scene.capsules = bone({0, 1, 0}, {0, 1.5, 0}, 0.01).capsules;
        const Camera camera = cameraOn({0, 1, 0}, 20);
        draw(scene, camera);
        const Statistics one = m_cost;
        QVERIFY(one.meshUploads >= 1);
        scene.capsules.resize(2000, scene.capsules[0]);
        scene.meshes.resize(200, scene.meshes[0]);
        draw(scene, camera);
        QCOMPARE(m_cost.drawCalls, one.drawCalls);
        QCOMPARE(m_cost.meshUploads, 0);
    }

    void aStandInStaysWithinItsError()
    {
        const auto fine = std::make_shared<const geometry::Mesh>(geometry::sphere(96));
        // The sag of a chord across one of its cells.
        const double sag = 1 - std::cos(std::numbers::sqrt2 * pi / 96);
        Details details;
        std::size_t triangles = fine->triangles().size();
        for (const float error : {0.006F, 0.03F, 0.1F}) {
            const geometry::MeshPtr coarse = details.within(fine, error);
            QVERIFY(2 * coarse->triangles().size() < triangles);
            triangles = coarse->triangles().size();
            VERIFY_NEAR(strayFromSphere(*coarse), 0, error + sag);
            QVERIFY(volumeOf(*coarse) > 4 * pi / 3 * std::pow(1 - error - sag, 3));
        }
        QVERIFY(details.within(fine, 1e-4F) == fine);
    }

    void aStandInClosesNoHole()
    {
        constexpr int side = 17;
        std::vector<std::array<float, 3>> points;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column)
                points.push_back({static_cast<float>(column), static_cast<float>(row), 0});
        }
        const auto whole = std::make_shared<const geometry::Mesh>(geometry::sheet(points, side));
        points[points.size() / 2][2] = std::numeric_limits<float>::quiet_NaN();
        const auto holed = std::make_shared<const geometry::Mesh>(geometry::sheet(points, side));
        Details details;
        QVERIFY(details.within(whole, 1) != whole);

        const geometry::MeshPtr drawn = details.within(holed, 1);
        double area = 0;
        for (const auto &corners : drawn->triangles()) {
            const auto at = [&](int corner) -> Vector3 {
                return drawn->vertices[corners[corner]].position.cast<double>();
            };
            area += (at(1) - at(0)).cross(at(2) - at(0)).norm() / 2;
        }
        VERIFY_NEAR(area, 16 * 16 - 4, 1e-6);
    }

    void softwareDrawsASmallMeshWithFewerTriangles()
    {
        const Camera camera = cameraOn({0, 2, 0});
        draw(solid(geometry::sphere(96), {0, 2, 0}, {1, 1, 1}), camera);
        if (!Renderer::isSoftware())
            QSKIP("This driver is not software.");
        const std::size_t whenLarge = m_cost.triangles;
        const Patch seen = greenPatch(draw(solid(geometry::sphere(96), {0, 2, 0}, {0.1, 0.1, 0.1}), camera));
        QVERIFY(4 * m_cost.triangles < whenLarge);
        VERIFY_NEAR(std::sqrt(seen.area / pi), 10, 0.7);
    }

    void stripsStayApartAndKeepTheirWinding()
    {
        // Three upright panels of 50 by 100 pixels, of which the first is only half there.
        geometry::Mesh mesh;
        for (const float left : {-1.5F, -0.5F, 0.5F}) {
            for (const float x : {left, left + 0.5F}) {
                for (const float y : {1.0F, 0.0F}) {
                    mesh.vertices.push_back({Eigen::Vector3f(x, y, 0), Eigen::Vector3f::UnitZ()});
                    mesh.bounds.extend(mesh.vertices.back().position);
                }
            }
        }
        const auto withStrips = [&](std::vector<std::uint32_t> strips) {
            mesh.strips = std::move(strips);
            return solid(mesh, {0, 2, 0}, {1, 1, 1});
        };
        constexpr std::uint32_t restart = geometry::Mesh::restart;
        const QImage joined =
            draw(withStrips({0, 1, 2, restart, 4, 5, 6, 7, restart, 8, 9, 10, 11}), cameraOn({0, 2, 0}));
        VERIFY_NEAR(greenPatch(joined).area, 2.5 * 50 * 100, 150);

        Drawables apart = withStrips({0, 1, 2});
        apart.meshes.push_back(withStrips({4, 5, 6, 7}).meshes[0]);
        apart.meshes.push_back(withStrips({8, 9, 10, 11}).meshes[0]);
        QCOMPARE(changedPatch(joined, draw(apart, cameraOn({0, 2, 0})), 2).area, 0);
    }

    void raysAndProjectionAgree()
    {
        for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
            const Camera camera = Orbit{{1, 2, 3}, 130, -25, 4, projection}.camera();
            const Ray ray = camera.rayThrough({37, 251}, picture);
            const QPointF back = camera.project(ray.origin + 3 * ray.direction, picture).value_or(QPointF());
            VERIFY_NEAR((back - QPointF(37, 251)).manhattanLength(), 0, 1e-6);
            QVERIFY(!camera.project(ray.origin - ray.direction, picture));
        }
    }
};

QTEST_GUILESS_MAIN(RendererTest)

} // namespace renderer_test

#include "RendererTest.moc"
