#include "model/io/acclaim/Acclaim.h"

#include "model/eval/Frame.h"
#include "model/io/acclaim/SkeletonFinder.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QTemporaryDir>

namespace acclaim_test {

using namespace marey;
using namespace marey::kinematics;
using namespace marey::scene;
using namespace marey::test;

namespace {

const QByteArray arm = ":units\n length 2\n angle deg\n"
                       ":root\n order TX TY TZ RX RY RZ\n axis XYZ\n position 0 0 0\n orientation 0 0 0\n"
                       ":bonedata\n"
                       "begin\n name upper\n direction 2 0 0\n length 3\n axis 0 0 0 XYZ\n dof rx rz\n"
                       " limits (-inf 10.5)\n (-90 90)\nend\n"
                       "begin\n name lower\n direction 1 0 0\n length 1\n axis 0 0 0 XYZ\n dof ry\nend\n"
                       ":hierarchy\nbegin\n root upper\n upper lower\nend\n";

const QByteArray wave = ":FULLY-SPECIFIED\n:DEGREES\n"
                        "7\nroot 0 0 0 0 0 0\nupper 0 0\nlower 0\n"
                        "8\nroot 1.5 -2.5 3 0 0 0\nupper 90 90\nlower 90\n";

QByteArray changed(QByteArray text, const char *from, const char *to)
{
    return text.replace(from, to);
}

Result<Scene> read(const QByteArray &asf, const QByteArray &amc, const io::ReadOptions &options = {.unit = 1})
{
    Progress progress;
    return io::acclaim::readPair({"arm.asf", asf}, {"wave.amc", amc}, options, progress);
}

/// How far the end of the arm is from `expected` in the second frame.
double miss(const Result<Scene> &scene, const Vector3 &expected)
{
    if (!scene)
        return std::nan("");
    const eval::CompiledScene compiled(*scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, scene->timing().timeOf(1));
    const int lower = scene->indexOf(NodeId("lower"));
    return (frame.world(lower) * frame.vector(lower, catalog().kind("joint").slot("tip")) - expected).norm();
}

QString messages(const Result<Scene> &scene)
{
    QString all = scene.error().toString();
    for (const Diagnostic &warning : scene.warnings())
        all += warning.toString();
    return all;
}

} // namespace

class AcclaimTest : public QObject
{
    Q_OBJECT

private slots:
    void makesACharacter()
    {
        const Result<Scene> scene = read(arm, wave, {});
        QCOMPARE(messages(scene), "");
        QVERIFY(scene->timing() == (Timing{120, 1.0 / 120}));
        QCOMPARE(scene->node(0).name, "wave");
        QVERIFY(scene->clips().at(0)->fpsAssumed);
        const auto &upper = scene->node(2).values;
        QVERIFY(upper.at("axes") == Value(QString("xz")));
        QVERIFY(upper.at("channels") == Value(QString("rx rz")));
        QVERIFY(upper.at("limits.rotation.x") == Value(Vec2{Interval().min, 10.5}));
        // Upper points along Y. Lower turns to -Z, which upper's turns take to Y and then to -X.
        VERIFY_NEAR(miss(scene, Vector3(0.5, 0.5, 3) * 0.0127), 0, 1e-12);
        const Result<Scene> zUp = read(arm, wave, {.unit = 1, .up = UpAxis::Z, .sourceFps = 30});
        VERIFY_NEAR(miss(zUp, {0.5, 3, -0.5}), 0, 1e-9);
        QVERIFY(zUp->timing().fps == 30 && !zUp->clips()[0]->fpsAssumed);
    }

    void followsOrdersAndFrames()
    {
        // Z then X: upper points along Z, and lower's -Z goes to Y.
        VERIFY_NEAR(miss(read(changed(arm, "dof rx rz", "dof rz rx"), wave), {1.5, -1.5, 6}), 0, 1e-9);
        // A quarter turn about X then one about Z takes lower's Y axis to Z; the other way round, to -X.
        const QByteArray bend = changed(wave, "upper 90 90", "upper 0 0");
        VERIFY_NEAR(miss(read(changed(arm, "0 0 0 XYZ\n dof ry", "90 0 90 XYZ\n dof ry"), bend), {4.5, -1.5, 3}), 0,
                    1e-9);
        VERIFY_NEAR(miss(read(changed(arm, "0 0 0 XYZ\n dof ry", "90 90 0 ZXY\n dof ry"), bend), {5.5, -2.5, 3}), 0,
                    1e-9);
        const QByteArray radians = changed(changed(wave, "90", "1.5707963267949"), ":DEGREES", ":RADIANS");
        VERIFY_NEAR(miss(read(arm, radians), {0.5, 0.5, 3}), 0, 1e-9);
    }

    void theRootTurnsInTheOrderOfItsOrderLine()
    {
        // The arm lies along X. Quarter turns about X and then Z take it to Y; about Z and then X, to Z.
        const QByteArray turn = "1\nroot 0 0 0 0 0 0\n2\nroot 0 0 0 90 0 90\n";
        for (const char *axis : {"axis XYZ", "axis ZYX", "axis YZX"}) {
            const QByteArray asf = changed(arm, "axis XYZ", axis);
            VERIFY_NEAR(miss(read(asf, turn), {0, 4, 0}), 0, 1e-9);
            VERIFY_NEAR(miss(read(changed(asf, "RX RY RZ", "RZ RY RX"), turn), {0, 0, 4}), 0, 1e-9);
        }
    }

    void theRootsAxisLineOrdersItsOrientation()
    {
        const QByteArray still = "1\nupper 0 0\n2\nupper 0 0\n";
        for (const char *order : {"RX RY RZ", "RZ RY RX", "RZ RX", "RY", ""}) {
            const QByteArray asf = changed(changed(arm, "RX RY RZ", order), "orientation 0 0 0", "orientation 90 0 90");
            VERIFY_NEAR(miss(read(asf, still), {0, 4, 0}), 0, 1e-9);
            VERIFY_NEAR(miss(read(changed(asf, "axis XYZ", "axis ZYX"), still), {0, 0, 4}), 0, 1e-9);
        }
    }

    void honoursTheRateThatAMotionGives()
    {
        for (const auto &[line, fps] : {std::pair{":SAMPLES-PER-SECOND 30\n", 30.0},
                                        {":samples-per-second\t59,94 # NTSC\r\n", 59.94},
                                        {":SAMPLES-PER-SECOND 120.000000\n", 120}}) {
            const Result<Scene> scene = read(arm, line + wave);
            QCOMPARE(messages(scene), "");
            QVERIFY(scene->timing() == (Timing{fps, 1 / fps}) && !scene->clips()[0]->fpsAssumed);
            QCOMPARE(read(arm, line + wave, {.sourceFps = 24})->timing().fps, 24);
        }
        for (const QByteArray rate : {"", "0", "-30", "fast", "nan", "1e99", "30 60"}) {
            const Result<Scene> scene = read(arm, ":SAMPLES-PER-SECOND " + rate + '\n' + wave);
            VERIFY_CONTAINS(messages(scene), "wave.amc:1: the rate must be a number");
            QVERIFY(scene->timing().fps == 120 && scene->clips()[0]->fpsAssumed);
        }
        const Result<Scene> joined = read(arm, ":SAMPLES-PER-SECOND 30\n" + wave + ":SAMPLES-PER-SECOND 60\n");
        VERIFY_CONTAINS(messages(joined), "wave.amc:12: the rate changes from 30 to 60");
        QCOMPARE(joined->timing().fps, 30);
    }

    void slidesAndStretchesBones()
    {
        const QByteArray asf =
            changed(changed(arm, "dof rx rz", "dof l rz"), "0 0 0 XYZ\n dof ry", "0 0 90 XYZ\n dof tx l");
        const QByteArray amc = "1\nupper 0 0\nlower 0 0\n2\nupper 0.5 90\nlower 2 0.25\n";
        VERIFY_NEAR(miss(read(asf, amc), {-2, 4.75, 0}), 0, 1e-9);
    }

    void readsOtherSpellingsAlike()
    {
        const Scene plain = *read(arm, wave);
        const auto same = [&](const QByteArray &asf, const QByteArray &amc) {
            const Result<Scene> scene = read(asf, amc);
            return scene && *scene == plain && std::ranges::all_of(scene.warnings(), &Diagnostic::isNote);
        };
        for (const auto &[from, to] :
             {std::pair{"\n", "\r"}, {"\n", " # é\r\n\n"}, {" ", "\t "}, {".", ","}, {" -", "-"}})
            QVERIFY2(same(changed(arm, from, to), changed(wave, from, to)), to);
        QVERIFY(same("\xef\xbb\xbf" + changed(arm, "begin", "BEGIN"), "# caf\xe9\n" + wave.toUpper()));
        QVERIFY(same(arm, changed(wave, " ", ",")));
        QVERIFY(same(arm, changed(wave, "1.5 -2.5", "+15e-001, -25,0E-1")));
        QVERIFY(same(arm, ":FORCE-ALL-JOINTS-BE-3DOF\n" + changed(wave, "lower 90", "lower 90 0 0")));
    }

    void passesOverSurplusNumbersAndRemarks()
    {
        const Result<Scene> scene =
            read(changed(arm, "length 3", "length 3 9"), changed(wave, "8\n", "second pose\n8\n"));
        VERIFY_OK(scene);
        QVERIFY(*scene == *read(arm, wave));
        VERIFY_CONTAINS(messages(scene), "arm.asf:13: \"length\" needs 1 number, not 2");
        VERIFY_CONTAINS(messages(scene), "wave.amc:7: the line \"second pose\" is unknown");
    }

    void keepsTheWholeFramesWhereverItIsCut()
    {
        const QByteArray third = "9\nroot 1e-3 -2 3 0 0 0\nupper 1 2\nlower ";
        for (int size = 1; size <= third.size(); ++size) {
            const Result<Scene> scene = read(arm, wave + third.left(size));
            VERIFY_OK(scene);
            QVERIFY(*scene == *read(arm, wave));
            VERIFY_CONTAINS(messages(scene), "its 2 whole frames");
        }
        VERIFY_CONTAINS(messages(read(arm, wave + third + "1")), "last number may be wrong");
    }

    void holdsBonesThatAFrameLeavesOut()
    {
        const Result<Scene> scene = read(arm, "1\nroot 0 0 0 0 0 0\nlower 5\n2\nroot 0 0 0 0 0 0\n5\nlower 7\n");
        VERIFY_OK(scene);
        QCOMPARE(*scene->clips()[0]->samples("lower", "rotation.y"), (std::vector<double>{5, 5, 7}));
        for (const char *part : {"frame 2 has no values for \"lower\"", "frame 5 follows frame 2", "at rest: upper"})
            VERIFY_CONTAINS(messages(scene), part);
    }

    void namesFileLineAndCause()
    {
        const std::vector<std::array<const char *, 3>> faults{
            {"upper 90 90", "upper 90 9o", "wave.amc:9: \"9o\" is not a number"},
            {"upper 90 90", "upper 90 -1.#IND", "wave.amc:9: \"-1.#IND\" is not a number"},
            {"upper 90 90", "upper 90 nan", "wave.amc:9: \"nan\" is not a number"},
            {"upper 90 90", "upper 90 ,5", "wave.amc:9: \",5\" is not a number"},
            {"upper 90 90", "upper 90 1e999", "wave.amc:9: \"1e999\" is out of range"},
            {"upper 90 90", "upper 90 90 1", "wave.amc:9: \"upper\" has 3 values here, but 2 in arm.asf"},
            {"upper 0 0", "wing 0 0", "wave.amc:5: arm.asf has no bone \"wing\""},
            {"8\nroot", "root", "wave.amc:7: \"root\" is given twice"},
            {"lower 0\n", "", "wave.amc:9: \"lower\" is missing"},
            {"length 2", "length 0", "arm.asf:2: the length unit"},
            {"direction 2 0 0", "direction 2 0", "arm.asf:12: \"direction\" needs 3 numbers"},
            {"direction 2 0 0", "direction 0 0 0", "arm.asf:10: the bone \"upper\" has a length"},
            {"dof ry", "dof rw", "arm.asf:24: \"rw\" is not a channel"},
            {"name lower", "name Upper", "arm.asf:19: there is already a bone"},
            {"upper lower", "upper lower upper", "arm.asf:29: the bone \"upper\" already has a parent"},
        };
        for (const auto &[from, to, message] : faults) {
            const Result<Scene> scene = read(changed(arm, from, to), changed(wave, from, to));
            VERIFY_CONTAINS(scene.error().toString(), message);
        }
    }

    void findsTheSkeleton()
    {
        const QTemporaryDir folder;
        const auto found = [&] { return io::acclaim::SkeletonFinder().skeletonOf(folder.filePath("Sub_01.amc")); };
        VERIFY_CONTAINS(found().error().cause, "Sub_01.asf or Sub.asf");
        writeFile(folder.filePath("a.asf"), arm);
        QCOMPARE(*found(), folder.filePath("a.asf"));
        writeFile(folder.filePath("b.asf"), arm);
        QVERIFY(!found());
        for (const char *better : {"SUB.ASF", "sub_01.asf"}) {
            writeFile(folder.filePath(better), arm);
            QCOMPARE(*found(), folder.filePath(better));
        }
    }
};

QTEST_GUILESS_MAIN(AcclaimTest)

} // namespace acclaim_test

#include "AcclaimTest.moc"
