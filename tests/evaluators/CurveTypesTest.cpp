#include "model/eval/curves/Flatten.h"
#include "model/io/Files.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QTemporaryDir>

#include <random>

namespace curve_types_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using eval::CompiledCurve;

namespace {

struct Sample {
    Curve curve;
    double length = 0;

    CompiledCurve compiled() const { return {curve, length, catalog()}; }
};

/// The same on every run: curves of 1, 2, 3 and more keys, with gaps from 0.002 s to 2 s.
std::vector<Sample> samples(const QString &type, Extension extension)
{
    std::mt19937 random(static_cast<unsigned>(type.size()));
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    std::vector<Sample> all;
    for (int round = 0; round < 12; ++round) {
        for (const int count : {1, 2, 3, 4, 6, 7, 30}) {
            Sample sample{{.type = type, .extension = extension}};
            const double start = between(0, 1);
            for (int i = 0; i < count; ++i) {
                sample.curve.keys.push_back({start + sample.length, between(-10, 10)});
                const double power = round % 2 == 0 ? between(0, 1) : std::round(between(0, 1));
                sample.length += 0.002 * std::pow(1000, power);
            }
            all.push_back(sample);
        }
    }
    return all;
}

std::vector<Sample> openAndWrapped(const QString &type)
{
    std::vector<Sample> all = samples(type, Extension::Hold);
    std::ranges::move(samples(type, Extension::Wrap), std::back_inserter(all));
    return all;
}

CompiledCurve compile(const QString &type, std::vector<Key> keys, Extension extension = Extension::Hold)
{
    return {{.type = type, .keys = std::move(keys), .extension = extension}, 4, catalog()};
}

void addTypes(const QStringList &types = {"step", "linear", "hermite", "bezier", "catmull-rom", "b-spline", "c2"})
{
    QTest::addColumn<QString>("type");
    for (const QString &type : types)
        QTest::newRow(qPrintable(type)) << type;
}

/// In pixels, from the nearest of the lines.
double distance(const std::vector<eval::CurvePoint> &lines, eval::CurvePoint point, const eval::FlattenView &view)
{
    const auto pixel = [&](eval::CurvePoint at) {
        return QPointF(at.time * view.pixelsPerSecond, at.value * view.pixelsPerUnit);
    };
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const QPointF line = pixel(lines[i] - lines[i - 1]);
        const QPointF to = pixel(point - lines[i - 1]);
        const double along = QPointF::dotProduct(to, line) / std::max(QPointF::dotProduct(line, line), 1e-30);
        const QPointF away = to - std::clamp(along, 0.0, 1.0) * line;
        least = std::min(least, QPointF::dotProduct(away, away));
    }
    return std::sqrt(least);
}

} // namespace

class CurveTypesTest : public QObject
{
    Q_OBJECT

private slots:
    void isFiniteWithAnyNumberOfKeys_data() { addTypes(); }
    void isFiniteWithAnyNumberOfKeys()
    {
        QFETCH(const QString, type);
        QVERIFY(catalog().curveType(type));
        QCOMPARE(compile(type, {}, Extension::Wrap).value(1), 0.0);
        for (const Extension extension : {Extension::Hold, Extension::Wrap, Extension::Cycle, Extension::Offset}) {
            VERIFY_NEAR(compile(type, {{1, 7}}, extension).value(2.3), 7, 1e-12);
            for (const Sample &sample : samples(type, extension)) {
                const CompiledCurve curve = sample.compiled();
                QVERIFY(!curve.notes().join(' ').contains("stand in"));
                for (int i = -100; i < 200; ++i) {
                    const eval::Derivatives at = curve.derivatives(i * sample.length / 97);
                    QVERIFY(std::isfinite(at.value + at.velocity + at.acceleration));
                }
            }
        }
    }

    void holdsItsEnds_data() { addTypes(); }
    void holdsItsEnds()
    {
        QFETCH(const QString, type);
        for (const Sample &sample : samples(type, Extension::Hold)) {
            VERIFY_NEAR(sample.compiled().value(-1), sample.curve.keys.front().value, 1e-12);
            VERIFY_NEAR(sample.compiled().value(100), sample.curve.keys.back().value, 1e-12);
        }
    }

    void passesThroughItsKeys_data() { addTypes({"step", "linear", "hermite", "bezier", "catmull-rom", "c2"}); }
    void passesThroughItsKeys()
    {
        QFETCH(const QString, type);
        for (const Extension extension : {Extension::Hold, Extension::Wrap, Extension::Cycle, Extension::Offset}) {
            for (const Sample &sample : samples(type, extension)) {
                const CompiledCurve curve = sample.compiled();
                for (std::size_t i = 0; i < sample.curve.keys.size(); i += type == "bezier" ? 3 : 1)
                    VERIFY_NEAR(curve.value(sample.curve.keys[i].time), sample.curve.keys[i].value, 1e-7);
            }
        }
    }

    void automaticHandlesNeverOvershoot()
    {
        for (const Sample &sample : openAndWrapped("hermite")) {
            const CompiledCurve curve = sample.compiled();
            const plugin::CurveInput input{curve.keys(), sample.length, sample.curve.extension == Extension::Wrap};
            for (int i = 0; i < input.spanCount(); ++i) {
                const plugin::CurveKey from = input.key(i);
                const plugin::CurveKey to = input.key(i + 1);
                for (int step = 0; step <= 20; ++step) {
                    VERIFY_NEAR(curve.value(std::lerp(from.time, to.time, step / 20.0)), (from.value + to.value) / 2,
                                std::abs(to.value - from.value) / 2 + 1e-8);
                }
            }
        }
    }

    /// If starting the cycle at another key gives the same curve, the seam is a join like any other.
    void seamIsLikeTheOtherJoins_data() { addTypes(); }
    void seamIsLikeTheOtherJoins()
    {
        QFETCH(const QString, type);
        const int moved = type == "bezier" ? 3 : 1;
        for (const Sample &sample : samples(type, Extension::Wrap)) {
            if (std::ssize(sample.curve.keys) % moved != 0)
                continue;
            Sample turned = sample;
            for (int i = 0; i < moved; ++i)
                turned.curve.keys[i].time += sample.length;
            std::ranges::sort(turned.curve.keys, {}, &Key::time);
            const CompiledCurve curve = sample.compiled();
            const CompiledCurve other = turned.compiled();
            for (const double step : {-0.7, -0.1, -1e-3, -1e-5, 0.0, 1e-5, 1e-3, 0.1, 0.7}) {
                const double time = sample.curve.keys.front().time + step;
                VERIFY_NEAR(curve.value(time), other.value(time), 1e-6);
            }
        }
    }

    void joinsAreSmooth_data() { addTypes({"hermite", "catmull-rom", "b-spline", "c2"}); }
    void joinsAreSmooth()
    {
        QFETCH(const QString, type);
        for (const Sample &sample : samples(type, Extension::Wrap)) {
            const CompiledCurve curve = sample.compiled();
            for (const eval::CubicPiece &piece : curve.pieces()) {
                const eval::Derivatives before = eval::derivativesOn(piece, 1);
                const eval::Derivatives after = curve.derivatives(piece[3].time);
                VERIFY_NEAR(after.velocity, before.velocity, 1e-6 * (1 + std::abs(before.velocity)));
                if (type == "b-spline" || type == "c2")
                    VERIFY_NEAR(after.acceleration, before.acceleration, 1e-3 * (1 + std::abs(before.acceleration)));
            }
        }
    }

    void givesValuesWorkedByHand()
    {
        const std::vector<Key> peak{{0, 0}, {1, 6}, {2, 0}};
        VERIFY_NEAR(compile("c2", peak).value(0.5), 6 * (1.5 * 0.5 - 0.5 * 0.125), 1e-12);
        VERIFY_NEAR(compile("b-spline", peak).value(1), 4, 1e-12);
        VERIFY_NEAR(compile("bezier", {{0, 0}, {0.5, 8}, {1, 0}, {4, 0}}).value(8.5 / 8), 3, 1e-12);
        VERIFY_NEAR(compile("bezier", peak).value(1.5), 3, 1e-12);
        Curve tense = makeCurve({{0, 0}, {1, 6}, {4, 8}}, "catmull-rom");
        for (const double tension : {0.0, 0.25, 1.0, -1.0}) {
            tense.parameters["tension"] = tension;
            VERIFY_NEAR(CompiledCurve(tense, 4, catalog()).derivatives(1).velocity, 2 * (1 - tension), 1e-12);
        }
    }

    void stepsChangeAtTheirKeys()
    {
        const std::vector<Key> keys{{0, 1}, {1, 5}, {2, 4}};
        const auto values = [&](Extension extension) {
            QList<double> found;
            for (const double time : {-0.5, 0.999, 1 - 1e-10, 1.999, 2.0, 2.5, 3.0, 4.0})
                found << compile("step", keys, extension).value(time);
            return found;
        };
        QCOMPARE(values(Extension::Hold), QList<double>({1, 1, 5, 5, 4, 4, 4, 4}));
        QCOMPARE(values(Extension::Wrap), QList<double>({4, 1, 5, 5, 4, 4, 4, 1}));
        QCOMPARE(values(Extension::Cycle), QList<double>({5, 1, 5, 5, 4, 1, 5, 1}));
        QCOMPARE(values(Extension::Offset), QList<double>({2, 1, 5, 5, 4, 4, 8, 7}));
    }

    void repeats_data() { addTypes(); }
    void repeats()
    {
        QFETCH(const QString, type);
        const std::vector<Key> keys{{1, 2}, {1.2, 5}, {2, -1}, {2.5, 9}};
        for (const int turn : {-3, 0, 1, 40}) {
            for (const double time : {1.1, 1.7, 2.4}) {
                const double plain = compile(type, keys).value(time);
                VERIFY_NEAR(compile(type, keys, Extension::Cycle).value(time + 1.5 * turn), plain, 1e-9);
                const CompiledCurve offset = compile(type, keys, Extension::Offset);
                VERIFY_NEAR(offset.value(time + 1.5 * turn), offset.value(time) + 7 * turn, 1e-9);
            }
        }
    }

    void aRepeatThatEndsAsItStartsIsAWrap_data() { addTypes(); }
    void aRepeatThatEndsAsItStartsIsAWrap()
    {
        QFETCH(const QString, type);
        for (const Sample &wrapped : samples(type, Extension::Wrap)) {
            Sample repeated = wrapped;
            repeated.curve.extension = Extension::Cycle;
            const Key first = wrapped.curve.keys.front();
            repeated.curve.keys.push_back({first.time + wrapped.length, first.value});
            const CompiledCurve expected = wrapped.compiled();
            const CompiledCurve curve = repeated.compiled();
            for (int i = -50; i < 150; ++i) {
                const double time = first.time + (i + 0.3) * wrapped.length / 50;
                VERIFY_NEAR(curve.value(time), expected.value(time), 1e-6);
            }
        }
    }

    void anOffsetsSeamIsSmooth_data() { addTypes({"hermite", "catmull-rom", "b-spline", "c2"}); }
    void anOffsetsSeamIsSmooth()
    {
        QFETCH(const QString, type);
        const CompiledCurve curve = compile(type, {{0, 0}, {0.25, 1}, {2, 0.3}, {3, 2}, {4, 5}}, Extension::Offset);
        for (const double seam : {0.0, 4.0, 8.0}) {
            const eval::Derivatives before = curve.derivatives(seam - 1e-7);
            const eval::Derivatives after = curve.derivatives(seam + 1e-7);
            VERIFY_NEAR(after.value, before.value, 1e-5);
            VERIFY_NEAR(after.velocity, before.velocity, 1e-4);
            QVERIFY(after.velocity > 2);
            if (type == "b-spline" || type == "c2")
                VERIFY_NEAR(after.acceleration, before.acceleration, 1e-3);
        }
        // A wheel turns evenly.
        const CompiledCurve wheel = compile(type, {{0, 0}, {1, 360}}, Extension::Offset);
        for (const double time : {-0.9, 0.0, 0.2, 1.0, 7.6})
            VERIFY_NEAR(wheel.value(time), 360 * time, 1e-6);
    }

    void aSeamTakesTheHandlesThatAreSet()
    {
        const auto slopes = [](const Key &first, const Key &last) {
            const CompiledCurve curve = compile("hermite", {first, {1, 3}, last}, Extension::Cycle);
            return QString::number(curve.derivatives(2 - 1e-8).velocity, 'f', 3) + ' ' +
                   QString::number(curve.derivatives(2 + 1e-8).velocity, 'f', 3);
        };
        QCOMPARE(slopes({0, 0, Handles::Aligned, 5, 5}, {2, 0}), "5.000 5.000");
        QCOMPARE(slopes({0, 0}, {2, 0, Handles::Aligned, 5, 5}), "5.000 5.000");
        QCOMPARE(slopes({0, 0, Handles::Linear}, {2, 0}), "-3.000 3.000");
        QCOMPARE(slopes({0, 0, Handles::Aligned, 5, 5}, {2, 0, Handles::Aligned, -2, -2}), "-2.000 5.000");
    }

    void handlesSetTheSlopes()
    {
        const std::vector<std::tuple<Key, double, double>> cases{{{1, 1}, 1.5, 1.5},
                                                                 {{1, 1, Handles::Flat}, 0, 0},
                                                                 {{1, 1, Handles::Linear}, 1, 3},
                                                                 {{1, 1, Handles::Aligned, -2, -2}, -2, -2},
                                                                 {{1, 1, Handles::Broken, 5, -7}, 5, -7}};
        for (const auto &[key, in, out] : cases) {
            const CompiledCurve curve = compile("hermite", {{0, 0}, key, {2, 4}});
            VERIFY_NEAR((1 - curve.value(1 - 1e-6)) / 1e-6, in, 1e-4);
            VERIFY_NEAR((curve.value(1 + 1e-6) - 1) / 1e-6, out, 1e-4);
        }
    }

    void notesWhatTheKeysLack()
    {
        std::vector<Key> keys;
        for (const char *note : {"3 more keys", "2 more keys", "1 more key ", "", "2 more keys"}) {
            keys.push_back({0.5 * static_cast<double>(keys.size()), 1});
            const QString notes = compile("bezier", keys).notes().join(' ');
            VERIFY_CONTAINS(notes, note);
            QCOMPARE(notes.isEmpty(), keys.size() == 4);
        }
        QVERIFY(compile("bezier", {{0, 0}, {1, 1}, {2, 0}}, Extension::Wrap).notes().isEmpty());
        VERIFY_CONTAINS(compile("c2", {{0, 0}, {1, 1}, {4, 2}}, Extension::Wrap).notes().join(' '), "overrides");
        for (const CurveType &type : catalog().curveTypes())
            QCOMPARE(type.info.showsControlPolygon, type.info.id == "bezier" || type.info.id == "b-spline");
    }

    void derivativesMatchDifferences_data() { addTypes(); }
    void derivativesMatchDifferences()
    {
        QFETCH(const QString, type);
        constexpr double step = 1e-4;
        for (const Extension extension : {Extension::Hold, Extension::Wrap, Extension::Offset}) {
            const CompiledCurve curve = compile(type, {{0.2, 2}, {0.9, 5}, {2, -1}, {2.5, 3}, {3.4, 4}}, extension);
            for (int i = -10; i < 60; ++i) {
                const double time = 0.1 * i + 0.0371;
                const auto [value, velocity, acceleration] = curve.derivatives(time);
                const double before = curve.value(time - step);
                const double after = curve.value(time + step);
                VERIFY_NEAR(velocity, (after - before) / (2 * step), 1e-4);
                VERIFY_NEAR(acceleration, (after - 2 * value + before) / (step * step), 1e-2);
            }
        }
    }

    void flattensWithinTolerance_data() { addTypes(); }
    void flattensWithinTolerance()
    {
        QFETCH(const QString, type);
        for (const Sample &sample : openAndWrapped(type)) {
            const CompiledCurve curve = sample.compiled();
            const eval::FlattenView view{-0.2 * sample.length, 1.4 * sample.length, 500 / sample.length, 20};
            const std::vector<eval::CurvePoint> lines = eval::flatten(curve, view);
            for (int i = 0; i <= 400; ++i) {
                const double time = std::lerp(view.fromTime, view.toTime, i / 400.0);
                VERIFY_NEAR(distance(lines, {time, curve.value(time)}, view), 0, view.tolerance + 1e-6);
            }
        }
    }

    void switchingTypeAndBackLosesNothing_data() { addTypes(); }
    void switchingTypeAndBackLosesNothing()
    {
        QFETCH(const QString, type);
        const Curve original{.type = type,
                             .keys = {{0, 0},
                                      {0.1, 1, Handles::Flat},
                                      {1, 2, Handles::Linear},
                                      {2, 1, Handles::Aligned, 0.3, 0.3},
                                      {3, 1, Handles::Broken, 2, 2}},
                             .extension = Extension::Wrap,
                             .parameters = {{"tension", 0.4}}};
        const QTemporaryDir folder;
        Progress progress;
        for (const CurveType &other : catalog().curveTypes()) {
            Curve curve = original;
            curve.type = other.info.id;
            Node node = makeNode("ball");
            node.curves.emplace("translation.x", curve);
            QVERIFY(io::writeScene(makeScene({node}), catalog(), folder.filePath("a.anim"), progress));
            const Result<Scene> opened = io::readScene(folder.filePath("a.anim"), catalog(), {}, progress);
            VERIFY_OK(opened);
            QVERIFY(opened.warnings().empty());
            curve = *opened->node(0).curve("translation.x");
            curve.type = type;
            QVERIFY(curve == original);
        }
    }
};

QTEST_GUILESS_MAIN(CurveTypesTest)

} // namespace curve_types_test

#include "CurveTypesTest.moc"
