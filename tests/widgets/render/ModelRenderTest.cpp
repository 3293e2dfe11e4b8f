#include "tests/model/io/gltf/Models.h"
#include "widgets/render/OffscreenContext.h"
#include "widgets/render/Orbit.h"
#include "widgets/render/Renderer.h"
#include "widgets/viewport/Picking.h"

namespace model_render_test {

using namespace marey;
using namespace marey::render;
using namespace marey::test;

namespace {

constexpr QSize picture(400, 400);

/// On (1, 1, 0) from +Z, at 100 pixels to the metre.
Camera frontCamera()
{
    Camera camera = Orbit{{1, 1, 0}, 0, 0, 5, Projection::Orthographic}.camera();
    camera.fov = kinematics::toDegrees(2 * std::atan(0.4));
    return camera;
}

QPoint pixelOf(double x, double y)
{
    return QPointF(100 + 100 * x, 300 - 100 * y).toPoint();
}

bool isGreen(const QColor &color)
{
    return color.green() > color.red() + 50;
}

ModelFile unlitArm()
{
    return ModelFile::arm().set("materials/0/extensions/KHR_materials_unlit", "{}");
}

} // namespace

class ModelRenderTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<OffscreenContext> m_context;
    std::unique_ptr<Renderer> m_renderer;
    Shelf m_shelf;

    /// The sun shines along -Z.
    eval::Drawables drawablesOf(const ModelFile &file, double time = 0) const
    {
        const eval::CompiledScene compiled(*m_shelf.read(file), catalog());
        eval::Frame frame;
        frame.evaluate(compiled, time);
        eval::Drawables drawables = eval::DrawableCollector(catalog()).collect(frame);
        drawables.markers.clear();
        return drawables;
    }

    QImage draw(const eval::Drawables &drawables, const Options &options = {.grid = false},
                const Camera &camera = frontCamera())
    {
        return *m_context->capture(picture, [&] { m_renderer->render(drawables, camera, picture, options); });
    }

    QColor colorAt(const ModelFile &file, double x) { return draw(drawablesOf(file)).pixelColor(pixelOf(x, 1)); }

private slots:
    void initTestCase()
    {
        auto context = OffscreenContext::create();
        VERIFY_OK(context);
        m_context = std::move(*context);
        auto renderer = Renderer::create(Purpose::Final);
        VERIFY_OK(renderer);
        m_renderer = std::move(*renderer);
    }

    void theSkinIsWhereItsJointsAndMorphsPutIt()
    {
        const QImage straight = draw(drawablesOf(ModelFile::arm()));
        QVERIFY(isGreen(straight.pixelColor(pixelOf(1.9, 1))) && !isGreen(straight.pixelColor(pixelOf(1, 1.9))));
        const QImage bent = draw(drawablesOf(ModelFile::arm(), 1));
        QVERIFY(!isGreen(bent.pixelColor(pixelOf(1.9, 1))) && isGreen(bent.pixelColor(pixelOf(1, 1.9))));
        QVERIFY(isGreen(bent.pixelColor(pixelOf(0.55, 1.95))) && !isGreen(bent.pixelColor(pixelOf(0.35, 1.95))));
    }

    void coloursAreInLinearLight()
    {
        ModelFile file = unlitArm().set("materials/0/pbrMetallicRoughness/baseColorFactor", "[0.214, 1, 1, 1]");
        VERIFY_NEAR(colorAt(file, 0.5).red(), 128, 3);
        file.withMap("pbrMetallicRoughness/baseColorTexture", pngOf({0xffff8000, 0xffff00ff}));
        VERIFY_NEAR(colorAt(file, 0.5).green(), 128, 3);
        VERIFY_NEAR(colorAt(file, 1.5).blue(), 255, 3);
        file.set("materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
                 "[0.5, 0]");
        VERIFY_NEAR(colorAt(file, 0.5).blue(), 255, 3);
        file.set("meshes/0/primitives/0/attributes/COLOR_0", file.add(std::vector<float>(18, 0.214F), "VEC3"));
        VERIFY_NEAR(colorAt(file, 0.5).blue(), 128, 3);
    }

    void alphaMasksAndBlends()
    {
        const QColor behind = draw({.lights = drawablesOf(unlitArm()).lights}).pixelColor(pixelOf(1.5, 1));
        ModelFile file = unlitArm().withMap("pbrMetallicRoughness/baseColorTexture", pngOf({0xffffffff, 0x40ffffff}));
        VERIFY_NEAR(colorAt(file, 1.5).green(), 255, 3);
        QCOMPARE(colorAt(file.set("materials/0/alphaMode", R"("MASK")"), 1.5), behind);
        QVERIFY(isGreen(colorAt(file, 0.5)));
        VERIFY_NEAR(colorAt(file.set("materials/0/alphaMode", R"("BLEND")"), 1.5).green(),
                    0.25 * 255 + 0.75 * behind.green(), 3);
    }

    void onlyTheFrontShowsUnlessBothDo()
    {
        ModelFile turned = unlitArm().set("nodes/0/rotation", "[0, 1, 0, 0]");
        QVERIFY(!isGreen(colorAt(turned, -0.5)));
        QVERIFY(isGreen(colorAt(turned.set("materials/0/doubleSided", "true"), -0.5)));
        QVERIFY(isGreen(colorAt(unlitArm().set("nodes/0/scale/0", "-0.01"), -0.5)));
    }

    void mapsShapeTheLight()
    {
        // With the sun high in front, normals that lean up catch it, and those that lean down do not.
        const ModelFile lit = ModelFile::arm().set("nodes/5/rotation", "[-0.3826834, 0, 0, 0.9238795]");
        const int plain = colorAt(lit, 0.5).green();
        const ModelFile bumpy = ModelFile(lit).withMap("normalTexture", pngOf({0xff80dada, 0xff8025da}));
        QVERIFY(colorAt(bumpy, 0.5).green() > plain + 10 && colorAt(bumpy, 1.5).green() < plain - 40);
        QVERIFY(colorAt(ModelFile(lit).withMap("occlusionTexture", pngOf({0xff000000})), 0.5).green() < plain - 10);
        const ModelFile glowing = ModelFile(lit)
                                      .set("materials/0/emissiveFactor", "[0.5, 0.5, 0.5]")
                                      .withMap("emissiveTexture", pngOf({0xffff0000, 0xff000000}));
        QVERIFY(colorAt(glowing, 0.5).red() > 180 && colorAt(glowing, 1.5).red() < 80);
    }

    void aSkinHasAShadowAGhostAndAnOutline()
    {
        eval::Drawables arm = drawablesOf(ModelFile::arm());
        arm.lights = {{.direction = Vector3(0, -1, -1).normalized(), .color = eval::Color::Ones()}};
        const Camera above = Orbit{{1, 0, -1}, 0, 80, 5, Projection::Orthographic}.camera();
        const auto middle = [&](const eval::Drawables &shown) {
            return draw(shown, {.grid = false}, above).pixelColor(200, 200).value();
        };
        QVERIFY(middle(arm) < middle({.lights = arm.lights}) - 10);

        const Options haunted{.grid = false, .ghosts = {{drawablesOf(ModelFile::arm(), 1), {0, 1, 0}, 0.6F}}};
        QVERIFY(isGreen(draw(arm, haunted).pixelColor(pixelOf(1, 1.9))));

        const auto isOutlined = [&](int node, double x) {
            return draw(arm, {.selected = {node}, .grid = false}).pixelColor(pixelOf(x, 1.11)).red() > 150;
        };
        const eval::ModelInstance &sleeve = arm.models[0];
        QVERIFY(isOutlined(sleeve.node, 0.2) && isOutlined(sleeve.node, 1.8));
        QVERIFY(isOutlined(sleeve.joints[0], 0.2) && !isOutlined(sleeve.joints[0], 1.8));
    }

    void aClickPicksTheJointThatMovesTheSkinMost()
    {
        const eval::Drawables bent = drawablesOf(ModelFile::arm(), 1);
        QVERIFY(bent.capsules.empty());
        const auto picked = [&](double x, double y) {
            return viewport::pick(bent, frontCamera(), pixelOf(x, y), picture).value_or(-1);
        };
        QCOMPARE(picked(0.1, 1), bent.models[0].joints[0]);
        QCOMPARE(picked(0.9, 1.9), bent.models[0].joints[1]);
        QCOMPARE(picked(1.9, 1), -1);
    }
};

QTEST_GUILESS_MAIN(ModelRenderTest)

} // namespace model_render_test

#include "ModelRenderTest.moc"
