#include "model/expression/Expression.h"

#include "model/edit/clips/Retime.h"
#include "model/eval/curves/ChannelFunction.h"
#include "model/eval/curves/Flatten.h"
#include "model/eval/looks/DrawableCollector.h"
#include "model/io/CurveTypes.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

#include <future>

namespace expression_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using expression::Expression;
using expression::Variables;

namespace {

Scene driven(const QString &text, Extension extension = Extension::Hold, std::vector<Key> keys = {})
{
    Node node = makeNode("arm");
    node.curves["rotation.z"] = Curve{"expression", std::move(keys), extension, false, {{"expression", text}}};
    return makeScene({node});
}

double valueAt(const Scene &scene, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.value(0, rotationSlot + 2);
}

Scene surface(const QString &x, const QString &y, const QString &z)
{
    return makeScene({makeNode("sheet", "mesh", {}, {{"shape", QString("formula")}, {"x", x}, {"y", y}, {"z", z}})});
}

/// Null if there is none.
geometry::MeshPtr meshAt(eval::DrawableCollector &collector, const Scene &scene, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    const eval::Drawables &drawables = collector.collect(frame);
    return drawables.meshes.empty() ? nullptr : drawables.meshes.front().mesh;
}

Result<Scene> reopened(const Scene &scene)
{
    const QTemporaryDir folder;
    Progress progress;
    if (const Result<> written = io::writeScene(scene, catalog(), folder.filePath("a.anim"), progress); !written)
        return written.error();
    return io::readScene(folder.filePath("a.anim"), catalog(), {}, progress);
}

} // namespace

class ExpressionTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesAreThoseWorkedByHand()
    {
        const std::map<QString, double> answers{{"u + 10 * v + 100 * t", 321},   {"cos (pi) - 2^3", -9},
                                                {"lerp(10, 20, 0.25)", 12.5},    {"mod(-1, t) + floor(-0.5)", 1},
                                                {"t >= 3 && u != v ? 7 : 8", 7}, {"-v^2 + 1.5e1", 11}};
        for (const auto &[text, answer] : answers)
            VERIFY_NEAR(Expression(text, Variables::Surface)(3, 1, 2), answer, 1e-14);
    }

    void constantsActAsVariablesDo()
    {
        const std::vector<double> numbers{0, 0.5, -0.25, 1, 3, 0.1, 49, 1e10};
        for (const QString form : {"%1 && %2", "%1 || %2", "%1 ? %2 : 7", "%1 < %2", "%1 ^ %2", "mod(%1, %2)",
                                   "(t + %1) * %2", "(t * %1) / %2", "t + %1 - %2", "(t - %1) / %2 * %2"}) {
            const Expression variable(form.arg("u", "v"), Variables::Surface);
            for (const double u : numbers) {
                for (const double v : numbers) {
                    const QString text = form.arg('(' + expression::literal(u) + ')', expression::literal(v));
                    QCOMPARE(text + " = " + expression::literal(Expression(text, Variables::Time)(0.7)),
                             text + " = " + expression::literal(variable(0.7, u, v)));
                }
            }
        }
        QCOMPARE(Expression("(0.5 && 1) + (0 || -0.25) + (1e10 && 1)", Variables::Time)(0), 3);
        QCOMPARE(Expression("floor((t + 0) / 49)", Variables::Time)(49), 1);
    }

    void errorsGiveTheCauseAndThePlace()
    {
        const std::map<QString, QString> errors{{"", "empty"},
                                                {"2 * wobble(t)", "unknown name \"wobble\" at character 5"},
                                                {"t + u", "\"u\" at character 5; the only variable is t"},
                                                {"sin(t", "\")\" is missing at character 6"},
                                                {"t +", "ends too soon"},
                                                {"t * * 2", "\"*\" at character 5"},
                                                {"t = 3", "\"=\" at character 3"},
                                                {"1,5", "decimals take a point"},
                                                {"2 × t", "\"×\" at character 3"},
                                                {"rnd()", "use noise"},
                                                {"lerp(1, 2)", "too few arguments for \"lerp\""},
                                                {"noise()", "too few"},
                                                {"t > 1 ? noise(1, 2, 3, 4) : 0", "too many arguments"}};
        for (const auto &[text, part] : errors) {
            const Expression wrong(text, Variables::Time);
            VERIFY_CONTAINS(wrong.error(), part);
            QVERIFY(std::isnan(wrong(0)));
        }
    }

    void noiseIsSmoothBoundedAndTheSameOnEveryThread()
    {
        const Expression noise("noise(t, u, v)", Variables::Surface);
        const auto sweep = [&] {
            std::vector<double> values;
            for (int i = -10'000; i < 10'000; ++i)
                values.push_back(noise(i * 0.003, i * 0.002, i * -0.001));
            return values;
        };
        auto other = std::async(std::launch::async, sweep);
        const std::vector<double> values = sweep();
        QVERIFY(values == other.get());
        const auto [least, most] = std::ranges::minmax(values);
        QVERIFY(least >= -1 && least < -0.4 && most > 0.4 && most <= 1);
        for (std::size_t i = 2; i < values.size(); ++i)
            VERIFY_NEAR(values[i] - 2 * values[i - 1] + values[i - 2], 0, 5e-4);
        QCOMPARE(Expression("noise(t)", Variables::Time)(0.3), noise(0.3));
    }

    void everyFrameHasTheFormulasValue()
    {
        const Scene scene = driven("30 * sin(2 * t) + (t > 1 ? 5 : 0) + (t == 2 ? 100 : 0)");
        for (int frame = 0; frame <= 120; ++frame) {
            const double answer = 30 * std::sin(frame / 15.0) + (frame > 30 ? 5 : 0) + (frame == 60 ? 100 : 0);
            VERIFY_NEAR(valueAt(scene, frame / 30.0), answer, 1e-12);
        }
        QCOMPARE(valueAt(driven("1 / t"), 0), 0);
        VERIFY_NEAR(valueAt(driven("t", Extension::Wrap), 5), 1, 1e-12);
        VERIFY_NEAR(valueAt(driven("t^2", Extension::Offset, {{0, 9}, {1, 9}}), 2.5), 2.25, 1e-12);
    }

    void theGraphsLineAndSlopesFollowTheFormula()
    {
        const eval::ChannelFunction function(driven("30 * sin(2 * t)"), catalog(), channel("arm", "rotation.z"));
        const std::vector<eval::CurvePoint> line = eval::flatten(function.curve(), {0, 4, 200, 10, 0.1});
        QVERIFY(line.size() > 50);
        for (const eval::CurvePoint &point : line)
            VERIFY_NEAR(point.value, 30 * std::sin(2 * point.time), 1e-4);
        VERIFY_NEAR(function.curve().derivatives(1).velocity, 60 * std::cos(2), 1e-5);
        VERIFY_NEAR(function.curve().derivatives(1).acceleration, -120 * std::sin(2), 1e-4);
    }

    void trimmingKeepsTheMotion()
    {
        for (const Extension extension : {Extension::Hold, Extension::Wrap}) {
            const Result<Scene> trimmed = edit::trim(driven("sqrt(t) * tan(t / 4)", extension), catalog(), {30, 90});
            VERIFY_NEAR(valueAt(*trimmed, 0.5), std::sqrt(1.5) * std::tan(1.5 / 4), 1e-12);
        }
    }

    void filesKeepExpressionsAndNameWrongOnes()
    {
        for (const Scene &scene : {driven("t"), driven("t", Extension::Hold, {{0, 1}}), surface("u", "t", "v")}) {
            const Result<Scene> opened = reopened(scene);
            QVERIFY(opened && *opened == scene && opened.warnings().empty());
        }
        const Result<Scene> curve = reopened(driven("sin("));
        VERIFY_CONTAINS(curve.warnings().at(0).toString(), "rotation.z\"]: the expression is wrong");
        QCOMPARE(io::requireCurveTypes(*curve, catalog(), {channel("arm", "rotation.z")}).error().place,
                 "arm.rotation.z");
        const Result<Scene> shape = reopened(surface("u", "w", "v"));
        VERIFY_CONTAINS(shape.warnings().at(0).toString(), "nodes[0].y: the expression is wrong");
        QCOMPARE(io::requireFormulas(*shape, catalog()).error().place, "sheet.y");
    }

    void aFormulaShapeIsRebuiltOnlyIfItUsesTime()
    {
        eval::DrawableCollector collector(catalog());
        const Scene still = surface("u", "sqrt(v)", "v");
        const geometry::MeshPtr first = meshAt(collector, still, 0);
        QVERIFY(first == meshAt(collector, still, 1));
        const Scene tube = surface("t * sin(2 * pi * u)", "v", "t * cos(2 * pi * u)");
        for (const double time : {1.0, 2.0}) {
            const geometry::MeshPtr mesh = meshAt(collector, tube, time);
            for (const geometry::Vertex &vertex : mesh->vertices) {
                const Eigen::Vector3f outwards(vertex.position.x(), 0, vertex.position.z());
                VERIFY_NEAR(outwards.dot(vertex.normal), time, 1e-5);
            }
        }
    }

    void pointsWithNoValueLeaveAHole()
    {
        eval::DrawableCollector collector(catalog());
        const geometry::MeshPtr half = meshAt(collector, surface("u", "sqrt(u - 0.5)", "v"), 0);
        QCOMPARE(half->triangles().size(), 24 * 48 * 2);
        QCOMPARE(half->bounds.min().x(), 0.5F);
        for (const geometry::Vertex &vertex : half->vertices)
            QVERIFY(vertex.position.allFinite() && vertex.normal.allFinite());
        QVERIFY(!meshAt(collector, surface("u", "(", "v"), 0));
    }
};

QTEST_GUILESS_MAIN(ExpressionTest)

} // namespace expression_test

#include "ExpressionTest.moc"
