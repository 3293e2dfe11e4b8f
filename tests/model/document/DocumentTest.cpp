#include "model/document/EditGesture.h"
#include "model/edit/Annotations.h"
#include "model/edit/Timing.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/KeysToClip.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Loops.h"
#include "model/edit/clips/MirrorPoses.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Reduce.h"
#include "model/edit/clips/Repair.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/clips/Rewrite.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/CopyKeys.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/keys/ImportCurves.h"
#include "model/edit/keys/KeyShapes.h"
#include "model/edit/keys/KeyTransforms.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Reparent.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/edit/poses/Constraints.h"
#include "model/edit/poses/Handover.h"
#include "model/edit/poses/Pins.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>
#include <QSignalSpy>

namespace document_test {

using namespace marey;
using namespace marey::document;
using namespace marey::edit;
using namespace marey::scene;
using namespace marey::test;

namespace {

const ChannelRef height = channel("ball", "translation.y");
const ChannelRef knee = channel("shin", "rotation.x");

const NodeId figure("figure");
const ClipId take("take");

Scene mixedScene()
{
    const Scene both = merge(legScene(), catalog(), ballScene())->scene;
    return setKey(setKey(both, catalog(), knee, 1, 30), catalog(), height, 2.001);
}

std::map<QString, Scene> everyRetargetEdit(const Scene &scene)
{
    const NodeEdit walker = *addWalker(scene, catalog());
    const NodeEdit mannequin = *addMannequin(walker.scene, {});
    const NodeId &id = mannequin.nodes.front();
    const Scene following = *setMotionSource(mannequin.scene, catalog(), id, walker.nodes.front());
    const Scene withHips = assignPart(scene, NodeId("hip"), "hips");
    Clip turning = *scene.clip(take);
    turning.tracks["shin"]["rotation.y"] = std::vector<double>(turning.frameCount, 5);
    const Scene hinged = setValue(scene, catalog(), knee.node, "axes", QString("x"));
    const Scene keyless = setValue(scene, catalog(), knee.node, "bind", QString());
    return {
        {"assignPart", withHips},
        {"assignParts", *assignParts(scene, figure, {{"left knee", "shin"}})},
        {"keepRetargeted", *keepRetargeted(following, catalog(), id)},
        {"moveRoot", *moveRoot(withHips, catalog(), figure, animation::Root::Ground)},
        {"retargetMotion", *retargetMotion(mannequin.scene, catalog(), id, addWalker({}, catalog())->scene)},
        {"setMotionSource", following},
        {"withoutHiddenSources",
         withoutHiddenSources(*retargetMotion(mannequin.scene, catalog(), id, addWalker({}, catalog())->scene),
                              catalog())},
        {"withJointKeys", rename(withJointKeys(keyless, scene.indexOf(figure)), knee.node, "keyed")},
        {"withRingsFor", rename(withRingsFor(hinged, scene.indexOf(figure), turning), knee.node, "free")},
    };
}

std::map<QString, Scene> everyClipEdit(const Scene &scene)
{
    const Scene copied = *duplicateClip(scene, figure, take);
    return {
        {"clipFromMarks", *clipFromMarks(scene, catalog(), figure)},
        {"deleteClip", *deleteClip(scene, figure, take)},
        {"duplicateClip", copied},
        {"importClips", *importClips(scene, catalog(), figure, *resample(legScene(), catalog(), 24))},
        {"playClip", *playClip(copied, figure, copied.clips().back()->id)},
        {"showNamedClip", *showNamedClip(copied, copied.clips().back()->name)},
        {"renameClip", *renameClip(scene, figure, take, "kick")},
        {"trimClip", *trimClip(scene, figure, take, {10, 20})},
        {"appendClip", *appendClip(scene, catalog(), figure, scene.clips()[0]->id)},
        {"appendMotion", *appendMotion(scene, catalog(), figure, legScene())},
        {"duplicateStrip", *duplicateStrip(scene, catalog(), figure, 0)},
        {"mergeStrips", *mergeStrips(*duplicateStrip(scene, catalog(), figure, 0), catalog(), figure)},
        {"moveStrips", *moveStrips(scene, figure, 0, 1)},
        {"removeStrip", *removeStrip(scene, figure, 0)},
        {"replaceMotion", *replaceMotion(scene, catalog(), figure, *resample(legScene(), catalog(), 24))},
        {"withBakedStrips", *withBakedStrips(scene, catalog(), 0, {})},
        {"withoutUnplayedClips", withoutUnplayedClips(*withStrips(scene, 0, {}), 0)},
        {"showClip", *showClip(copied, figure, copied.clips().back()->id)},
    };
}

std::map<QString, Scene> everyPosingEdit(const Scene &scene)
{
    const KeySet keys = allKeys(scene, {height});
    const Scene pinned = pinLimb(scene, catalog(), knee.node, 0.5)->scene;
    const Scene carried = pickUp(scene, catalog(), height.node, knee.node, 0.5)->scene;
    const Scene marked = addMarker(scene, 1);
    const Scene posed = addPose(scene, {"kick", {{"shin", {{"rotation.x", 40}}}}});
    return {
        {"addIkTarget", addIkTarget(scene, catalog(), knee.node, 0)->scene},
        {"addMarker", marked},
        {"addPose", posed},
        {"aimAt", aimAt(scene, catalog(), height.node, knee.node)->scene},
        {"bakeToClip", *bakeToClip(pinned, catalog(), figure, "pinned")},
        {"deletePose", deletePose(addPose(posed, {"other"}), 0)},
        {"pickUp", carried},
        {"pinLimb", pinned},
        {"putDown", putDown(carried, catalog(), height.node, 1)->scene},
        {"realignConstraints", realignConstraints(setKey(carried, catalog(), knee, 0.5, 80), catalog())},
        {"releaseLimb", releaseLimb(pinned, catalog(), knee.node, 1)->scene},
        {"renamePose", *renamePose(posed, 0, "swing")},
        {"sealKeys", sealKeys(scene, catalog(), {height}, 0.5)},
        {"setEase", setEase(scene, catalog(), keys, {{0.5, 0}, {0.5, 1}})},
        {"setKeys", setKeys(scene, catalog(), {{knee, 5}, {height, 2}}, 0.2)},
        {"setLeaving", setLeaving(scene, keys, Leaving::Stepped)},
        {"setMarker", setMarker(marked, 0, Marker{2, "land"})},
        {"setSound", setSound(scene, Sound{"beat", QByteArray("RIFF")})},
        {"setWeighted", setWeighted(scene, keys, true)},
        {"startFromPose", *startFromPose(scene, catalog(), figure, 1)},
        {"stepTo", stepTo(scene, catalog(), height, 0.5, 1)},
    };
}

/// What every edit makes of the scene, by the name of its function.
std::map<QString, Scene> everyEdit(const Scene &scene)
{
    const KeySet keys = allKeys(scene, {height});
    const auto zero = [](const ChannelRef &) { return 0; };
    const std::vector<Contact> contacts{{0, 0.2, 0.6}, {1, 0.5, 1}};
    Progress unwatched;
    const auto lift = [](const eval::Examination &, animation::repair::Subject &subject) {
        subject.motion.translations[0].byFrame()[0].y() += 1;
        return Result<>();
    };
    const Scene spiked = setCurve(scene, knee, makeCurve({{0.49, 0}, {0.5, 40}, {0.51, 0}}));
    const NodeId road("road");

    const Scene paths = addPath(scene, catalog(), "road", {{0, {0, 0, 0}}, {1, {1, 0, 1}}, {2, {0, 0, 3}}})->scene;
    const NodeEdit walker = *addWalker(paths, catalog());
    const Scene followed = *followPath(paths, catalog(), {height.node}, road);
    std::map<QString, Scene> all{
        {"applyTool", applyTool(scene, catalog(), figure, RepairTool::Smooth, {}, {.cutoff = 1}, unwatched)->scene},
        {"repair", repair(spiked, catalog(), figure, {}, {}, unwatched)->scene},
        {"replaceContact", replaceContact(scene, figure, contacts, contacts[0], Contact{0, 0.1, 0.4})},
        {"resetContacts", resetContacts(replaceContact(spiked, figure, contacts, contacts[0], {}), figure)},
        {"bakeMotion", *bakeMotion(scene, catalog(), figure)},
        {"mirrorPoses", *mirrorPoses(scene, catalog(), scene.indexOf(figure))},
        {"rewriteMotion", *rewriteMotion(scene, catalog(), figure, lift, unwatched)},
        {"addNode", addNode(scene, makeNode("lamp", "light"))->scene},
        {"addWalker", addWalker(scene, catalog())->scene},
        {"addMannequin", addMannequin(scene, {})->scene},
        {"addPath", paths},
        {"appendPoint", *appendPoint(paths, catalog(), road, {0, 0, 9})},
        {"deletePoint", *deletePoint(paths, catalog(), road, 1)},
        {"followPath", followed},
        {"insertPoint", *insertPoint(paths, catalog(), road, 0.5)},
        {"keepWorldPose", keepWorldPose(followed, paths, catalog(), height.node, 1)},
        {"movePoint", *movePoint(paths, catalog(), road, 1, {0, 1, 0})},
        {"setConstantSpeed", *setConstantSpeed(paths, catalog(), road)},
        {"setGround", *setGround(scene, catalog(), {height.node}, true)},
        {"switchGait", switchGait(scene, scene.clips().front()->id, {0, 1}, false)},
        {"setPathClosed", *setPathClosed(paths, catalog(), road, true)},
        {"setPointTime", *setPointTime(paths, catalog(), road, 1, 3)},
        {"setPointVelocity", *setPointVelocity(paths, catalog(), road, 1, Vec3{1, 0, 0})},
        {"showWholePath", showWholePath(*setPointTime(paths, catalog(), road, 2, 30), catalog(), road)},
        {"stopAtPoint", *stopAtPoint(paths, catalog(), road, 1)},
        {"stopFollowing", stopFollowing(followed, catalog(), {height.node}, 1)},
        {"changeCurves", changeCurves(scene, {knee}, [](Curve &curve) { curve.muted = true; })},
        {"changeKeys", changeKeys(scene, keys, [](const ChannelRef &, Key &key) { key.value = 0; }).scene},
        {"deleteNodes", deleteNodes(scene, catalog(), {figure})},
        {"duplicateNodes", duplicateNodes(scene, catalog(), {figure})->scene},
        {"importCurves", *importCurves(scene, catalog(), {.curves = {{height, makeCurve({{0, 7}})}}})},
        {"makeRoomFor", *makeRoomFor(scene, {.length = 99})},
        {"merge", merge(scene, catalog(), legScene())->scene},
        {"mergeOffsets", mergeOffsets(scene, catalog(), {knee})},
        {"mirrorMotion", *mirrorMotion(scene, catalog(), figure)},
        {"moveKeys", moveKeys(scene, keys, 1).scene},
        {"pasteKeys", pasteKeys(scene, catalog(), copyKeys(scene, catalog(), keys), {}, 0.5).scene},
        {"putOnFloor", *putOnFloor(scene, catalog(), figure)},
        {"reduceMotion", reduceMotion(scene, catalog(), figure, 0.01, unwatched)->scene},
        {"removeKeys", removeKeys(scene, catalog(), keys)},
        {"rename", rename(scene, knee.node, "calf")},
        {"reparent", *reparent(scene, catalog(), {height.node}, {knee.node}, 0.5)},
        {"resample", *resample(scene, catalog(), 24)},
        {"resampleMotion", *resampleMotion(scene, catalog(), figure, 24)},
        {"scaleKeyTimes", scaleKeyTimes(scene, keys, 0, 2).scene},
        {"scaleKeyValues", scaleKeyValues(scene, keys, zero, 2).scene},
        {"setClipFps", *setClipFps(scene, take, 120)},
        {"setCurve", setCurve(scene, height, {})},
        {"setCurveParameter", setCurveParameter(scene, {height}, "linear", {.key = "tension"}, 1.0)},
        {"setFps", *setFps(scene, 24)},
        {"setHandles", setHandles(scene, catalog(), keys, Handles::Flat)},
        {"setInMark", setInMark(scene, 1)},
        {"setKey", setKey(scene, catalog(), knee, 0.2, 5)},
        {"setLength", setLength(scene, catalog(), 0.5)->scene},
        {"setOutMark", setOutMark(scene, 1)},
        {"setStillValue", setStillValue(scene, catalog(), channel("stand", "scale.x"), 2)},
        {"setStrip", *setStrip(scene, figure, 0, {.clip = take, .speed = 2})},
        {"setUnit", *setUnit(scene, catalog(), figure, 0.5)},
        {"setValue", setValue(scene, catalog(), height.node, "shape", QString("box"))},
        {"setVisible", setVisible(scene, catalog(), {figure}, false)},
        {"snapToParent", snapToParent(scene, catalog(), {height.node}, 0)},
        {"snapKeysToFrames", snapKeysToFrames(scene, keys).scene},
        {"trim", *trim(scene, catalog(), {10, 20})},
        {"trimFirstSample", *trimFirstSample(scene, figure)},
        {"trimMotion", *trimMotion(scene, catalog(), figure, {10, 20})},
        {"walkPath", *walkPath(walker.scene, catalog(), walker.nodes.front(), road)},

        {"withStrips", *withStrips(scene, scene.indexOf(figure), {})},
        {"useExpressions", useExpressions(scene, catalog(), {height}, 0)},
    };
    all.merge(everyClipEdit(scene));
    all.merge(everyPosingEdit(scene));
    all.merge(everyRetargetEdit(scene));
    return all;
}

Scene named(const QString &name)
{
    return rename(ballScene(), height.node, name);
}

} // namespace

class DocumentTest : public QObject
{
    Q_OBJECT

private slots:
    void everyEditCanBeUndone()
    {
        Document document(catalog(), mixedScene());
        const std::map<QString, Scene> expected = everyEdit(mixedScene());
        for (const auto &[name, edited] : everyEdit(document.scene())) {
            QSignalSpy changes(&document, &Document::sceneChanged);
            document.apply(name, edited);
            QCOMPARE(document.undoStack().undoText(), name);
            document.apply("Again", expected.at(name));
            QCOMPARE(document.undoStack().count(), 1);
            document.undoStack().undo();
            QVERIFY2(document.scene() == mixedScene(), qPrintable(name));
            document.undoStack().redo();
            QVERIFY2(document.scene() == expected.at(name), qPrintable(name));
            QVERIFY2(changes.size() == 3, qPrintable(name));
            document.undoStack().undo();
        }
    }

    void noEditIsLeftOut()
    {
        const QRegularExpression edit(R"(^(?:Result<)?(?:scene::Scene|Repaired|\w+Edit)>? (\w+)\()",
                                      QRegularExpression::MultilineOption);
        QStringList declared;
        for (QDirIterator headers(sourcePath("model/edit"), {"*.h"}, QDir::Files, QDirIterator::Subdirectories);
             headers.hasNext();) {
            for (auto matches = edit.globalMatch(QString(readFile(headers.next()))); matches.hasNext();)
                declared << matches.next().captured(1);
        }
        declared.sort();
        declared.removeDuplicates();
        QStringList tested;
        for (const auto &[name, edited] : everyEdit(mixedScene()))
            tested << name;
        QCOMPARE(tested.join(' '), declared.join(' '));
    }

    void aGestureIsOneStepOrNone()
    {
        Document document(catalog(), ballScene());
        EditGesture(document, "Dropped").preview(named("a"));
        QVERIFY(document.scene() == ballScene());
        EditGesture back(document, "There and back");
        back.preview(named("a"));
        back.preview(ballScene());
        back.commit();
        QCOMPARE(document.undoStack().count(), 0);

        EditGesture drag(document, "Drag");
        drag.preview(named("a"));
        drag.preview(named("b"));
        QVERIFY(document.scene() == named("b") && document.committedScene() == ballScene() && !document.isModified());
        drag.commit();
        drag.cancel();
        QVERIFY(document.scene() == named("b") && document.undoStack().count() == 1);
        document.undoStack().undo();
        QVERIFY(document.scene() == ballScene());
    }

    void otherEditsEndAGesture()
    {
        auto document = std::make_unique<Document>(catalog(), ballScene());
        document->apply("Rename", named("a"));
        EditGesture first(*document, "First");
        first.preview(named("b"));
        EditGesture second(*document, "Second");
        QVERIFY(!first.isActive() && document->scene() == named("a"));
        document->undoStack().undo();
        second.preview(named("c"));
        second.commit();
        QVERIFY(document->scene() == ballScene());
        const EditGesture last(*document, "Last");
        document.reset();
        QVERIFY(!last.isActive());
    }

    void mergesStepsWithOneKey()
    {
        Document document(catalog(), ballScene());
        document.apply("Rename", named("a"), "name");
        document.apply("Rename", named("b"), "name");
        QCOMPARE(document.undoStack().count(), 1);
        document.apply("Rename", ballScene(), "name");
        QVERIFY(document.undoStack().count() == 0 && !document.isModified());
        document.apply("Rename", named("a"), "name");
        document.apply("Rename", named("b"), "other");
        QCOMPARE(document.undoStack().count(), 2);
    }

    void marksWhatIsNotSaved()
    {
        Document document(catalog(), ballScene());
        document.apply("Rename", named("a"), "name");
        QVERIFY(document.isModified());
        document.markSaved("shots/one.anim", named("a"));
        QVERIFY(!document.isModified() && document.title() == "one.anim");
        document.apply("Rename", named("b"), "name");
        QVERIFY(document.isModified());
        document.undoStack().undo();
        QVERIFY(!document.isModified() && document.scene() == named("a"));
        document.markSaved("shots/one.anim", named("b"));
        QVERIFY(document.isModified());
        document.reset(legScene(), {}, "Leg");
        QVERIFY(!document.isModified() && !document.undoStack().canUndo() && document.filePath().isEmpty());
    }
};

QTEST_GUILESS_MAIN(DocumentTest)

} // namespace document_test

#include "DocumentTest.moc"
