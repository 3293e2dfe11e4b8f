#include "model/edit/clips/Characters.h"
#include "model/edit/clips/KeysToClip.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Reduce.h"
#include "model/edit/clips/Repair.h"
#include "model/edit/clips/Strips.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Nodes.h"
#include "model/io/anim/Anim.h"
#include "model/scene/Contacts.h"
#include "tests/support/Support.h"

#include <QBuffer>
#include <QTest>

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace clip_library_test {

using Spans = std::vector<Contact>;

Result<Scene> parsed(const QByteArray &text)
{
    Progress progress;
    return io::anim::read({"a.anim", text}, catalog(), {}, progress);
}

Scene reopened(const Scene &scene)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    Progress progress;
    return io::anim::write(scene, catalog(), file, progress) ? *parsed(file.data()) : Scene();
}

/// A character "a" with these members and one joint, any `others`, and the clips "go" and "stop" of two seconds each.
Result<Scene> sceneWith(const QByteArray &members, const QByteArray &others = {})
{
    return parsed(QByteArray("{'fps': 10, 'nodes': [{'name': 'a', 'type': 'character', " + members +
                             "}, {'name': 'j', 'type': 'joint', 'parent': 'a', 'bind': 'j'}" + others +
                             "], 'clips': [{'name': 'go', 'fps': 1, 'tracks': {'j': {'translation.x': [0, 1, 2]}}},"
                             "{'name': 'stop', 'fps': 1, 'tracks': {'j': {'translation.x': [5, 5, 5]}}}]}")
                      .replace('\'', '"'));
}

class ClipLibraryTest : public QObject
{
    Q_OBJECT

    const NodeId m_a{"a"};
    const ClipId m_go{"go"};
    const ClipId m_stop{"stop"};

private slots:
    void aClipStaysWhenItsStripGoes()
    {
        const Scene scene =
            *edit::removeStrip(*sceneWith("'strips': [{'clip': 'go'}, {'clip': 'stop', 'start': 2}]"), m_a, 1);
        QVERIFY(scene.node(0).unplayed == std::vector{m_stop});
        QVERIFY(reopened(scene) == scene);

        const Scene again = *edit::appendClip(scene, catalog(), m_a, m_stop);
        QVERIFY(again.node(0).strips.back().clip == m_stop && again.node(0).unplayed.empty());
        VERIFY_CONTAINS(edit::appendClip(scene, catalog(), m_a, ClipId("run")).error().cause, "no such clip");
        QCOMPARE(edit::withoutUnplayedClips(scene, 0).clips().size(), 1U);
        QVERIFY(edit::deleteNodes(scene, catalog(), {m_a}).clips().empty());
        VERIFY_CONTAINS(sceneWith("'unplayed': ['run']").error().toString(), "unplayed[0]: the clip \"run\" does not");
    }

    void aClipIsNotAddedToAMotionInKeys()
    {
        const Scene scene = edit::setCurve(*sceneWith("'unplayed': ['go']"), {NodeId("j"), "translation.x"},
                                           makeCurve({{0, 1}, {1, 2}}));
        VERIFY_CONTAINS(edit::appendClip(scene, catalog(), m_a, m_go).error().cause, "is in keys");
    }

    void aClipIsPlayedAloneOrPutAmongTheStrips()
    {
        const Scene scene = sceneWith("'strips': [{'clip': 'go'}], 'unplayed': ['stop']")->withTiming({10, 2, 0.5, 1});
        const Scene shorter = *edit::trimClip(scene, m_a, m_stop, {0, 1});
        const Scene stopping = *edit::playClip(shorter, m_a, m_stop);
        QVERIFY(stopping.node(0).strips == std::vector<Strip>{{.clip = m_stop}});
        QVERIFY(stopping.node(0).unplayed == std::vector{m_go});
        QVERIFY(stopping.timing() == (Timing{10, 1}));
        QVERIFY(*edit::playClip(scene, m_a, m_go) == scene);
        // A length that the user set is no clip's.
        QCOMPARE(edit::playClip(shorter.withTiming({10, 7}), m_a, m_stop)->timing().length, 7);
        const Scene hurried = *edit::setStrip(shorter, m_a, 0, {.clip = m_go, .start = 1, .speed = 2});
        const Scene shown = *edit::showNamedClip(hurried, "stop");
        QVERIFY(shown.node(0).strips == stopping.node(0).strips && shown.timing() == (Timing{1, 1}));
        VERIFY_CONTAINS(edit::showNamedClip(scene, "run").error().cause, R"("run"; the file has "go", "stop")");

        const std::vector<Strip> strips = edit::appendClip(scene, catalog(), m_a, m_stop, -1)->node(0).strips;
        QVERIFY(strips[0] == (Strip{.clip = m_stop, .start = -1}));
        QVERIFY(strips[1].clip == m_go && strips[1].linesUp && strips[1].fade > 0);
    }

    void clipsAreRenamedCopiedAndDeleted()
    {
        const Scene scene =
            *sceneWith("'strips': [{'clip': 'go'}, {'clip': 'stop', 'start': 2}, {'clip': 'go', 'start': 4}]");
        QCOMPARE(edit::renameClip(scene, m_a, m_go, " run ")->clip(m_go)->name, "run");
        VERIFY_CONTAINS(edit::renameClip(scene, m_a, m_go, "stop").error().cause, "already");
        VERIFY_CONTAINS(edit::renameClip(scene, m_a, m_go, " ").error().cause, "needs a name");

        const Scene copied = *edit::duplicateClip(scene, m_a, m_go);
        QCOMPARE(libraryOf(copied, 0).back()->name, "go-2");
        QVERIFY(reopened(copied) == copied);
        const Scene left = *edit::deleteClip(copied, m_a, m_go);
        QVERIFY(left.node(0).strips == std::vector<Strip>{{.clip = m_stop}});
        QVERIFY(!left.clip(m_go) && left.clips().size() == 2);
    }

    void aTrimmedClipStaysInStepWithKeysAndWholeForOthers()
    {
        const Scene scene = sceneWith("'strips': [{'clip': 'go'}]")->withTiming({10, 2});
        const auto samples = [](const Scene &of, int character) {
            return *of.clip(of.node(character).strips.at(0).clip)->samples("j", "translation.x");
        };
        const Scene plain = *edit::trimClip(scene, m_a, m_go, {1, 2});
        QCOMPARE(samples(plain, 0), (std::vector<double>{1, 2}));
        QVERIFY(plain.node(0).strips[0].start == 0 && plain.timing().length == 1);

        const Scene keyed = edit::setCurve(scene, {NodeId("j"), "translation.y"}, makeCurve({{0, 1}, {2, 2}}));
        QCOMPARE(edit::trimClip(keyed, m_a, m_go, {1, 2})->node(0).strips[0].start, 1);

        const Scene two = *edit::trimClip(edit::duplicateNodes(scene, catalog(), {m_a})->scene, m_a, m_go, {1, 2});
        QVERIFY(samples(two, 0).size() == 2 && samples(two, 2).size() == 3 && libraryOf(two, 0).size() == 1);
        VERIFY_CONTAINS(edit::trimClip(scene, m_a, m_go, {1, 3}).error().cause, "frames 0 to 2");
    }

    void theMotionBetweenTheMarksBecomesAClip()
    {
        const Scene scene = edit::setCurve(sceneWith("'strips': [{'clip': 'go'}]")->withTiming({10, 2, 0.5, 1.5}),
                                           {NodeId("j"), "translation.x"}, makeCurve({{0, 10}, {2, 10}}));
        const Result<Scene> made = edit::clipFromMarks(scene, catalog(), m_a);
        const std::vector<double> samples = *libraryOf(*made, 0).back()->samples("j", "translation.x");
        QCOMPARE(samples.size(), 11U);
        VERIFY_NEAR(samples.front(), 10.5, 1e-9);
        VERIFY_NEAR(samples.back(), 11.5, 1e-9);
        QVERIFY(made->node(0).strips == scene.node(0).strips && made->node(1) == scene.node(1));
        VERIFY_CONTAINS(made.warnings().at(0).cause, "keys are worked into it");
    }

    void importedClipsComeOnceAndDoNotPlay()
    {
        const Scene source = *sceneWith("'strips': [{'clip': 'go'}], 'unplayed': ['stop']");
        const Scene scene = *edit::deleteClip(*edit::trimClip(source, m_a, m_go, {0, 1}), m_a, m_stop);
        const Scene imported = *edit::importClips(scene, catalog(), m_a, source);
        QStringList names;
        for (const ClipPtr &clip : libraryOf(imported, 0))
            names << clip->name;
        QCOMPARE(names, (QStringList{"go", "go-2", "stop"}));
        QVERIFY(imported.node(0).strips == scene.node(0).strips);
        QVERIFY(*edit::importClips(source, catalog(), m_a, source) == source);
    }

    void aCycleThatIsCutIsFoundAgain()
    {
        const Clip clip{.fps = 10, .frameCount = 21, .cycle = {0.5, 1.5}};
        QVERIFY(clip.cropped({5, 20}).cycle == (Interval{0, 1}));
        QVERIFY(clip.cropped({8, 20}).cycle == Interval() && clip.cropped({0, 10}).cycle == Interval());
    }

    void editsReachTheClipsThatAreNotPlayed()
    {
        const Scene scene = *sceneWith("'strips': [{'clip': 'go'}], 'unplayed': ['stop']");
        const auto kept = [](const Scene &of, int character) {
            return of.clip(of.node(character).unplayed.at(0))->samples("j", "translation.x")->front();
        };
        QCOMPARE(kept(*edit::setUnit(scene, catalog(), m_a, 2), 0), 10);
        QCOMPARE(kept(*edit::mirrorMotion(scene, catalog(), m_a), 0), -5);
        QCOMPARE(edit::resampleMotion(scene, catalog(), m_a, 4)->clip(m_stop)->frameCount, 9);

        const Scene two = *edit::mirrorMotion(edit::duplicateNodes(scene, catalog(), {m_a})->scene, catalog(), m_a);
        QVERIFY(kept(two, 0) == -5 && kept(two, 2) == 5);
        const Scene merged = edit::merge(two, catalog(), scene)->scene;
        QCOMPARE(kept(edit::deleteNodes(merged, catalog(), {two.node(0).id, two.node(2).id}), 0), 5);

        Progress progress;
        const Scene reduced = edit::reduceMotion(scene, catalog(), m_a, 0.01, progress)->scene;
        QVERIFY(!reduced.clip(m_go) && kept(reduced, 0) == 5);
    }

    void contactsGoWithTheirClip()
    {
        const Scene scene = edit::replaceContact(*sceneWith("'strips': [{'clip': 'go', 'start': 1, 'speed': 2}]"), m_a,
                                                 {}, {}, Contact{1, 1.25, 1.5});
        QVERIFY(*scene.clip(m_go)->contacts == (Spans{{1, 0.5, 1}}));
        QVERIFY(*contactsOf(*edit::setStrip(scene, m_a, 0, {.clip = m_go, .start = 3}), 0) == (Spans{{1, 3.5, 4}}));
        QVERIFY(reopened(scene) == scene);

        // Another clip's are still detected.
        const Scene both = *edit::withStrips(scene, 0, {{.clip = m_go}, {.clip = m_stop, .start = 2}});
        QVERIFY(*contactsOf(both, 0, Spans{{0, 0, 3}}) == (Spans{{1, 0.5, 1}, {0, 2, 3}}));

        Progress progress;
        QVERIFY(*contactsOf(edit::reduceMotion(scene, catalog(), m_a, 0.01, progress)->scene, 0) ==
                (Spans{{1, 1.25, 1.5}}));
    }

    void anEditShowsInEveryStripOfItsClip()
    {
        const Scene scene = *sceneWith("'strips': [{'clip': 'go'}, {'clip': 'go', 'start': 2}]");
        const Spans detected{{0, 0.2, 0.4}, {0, 2.2, 2.4}};
        const Scene edited = edit::replaceContact(scene, m_a, detected, detected[0], Contact{0, 0.2, 0.9});
        QVERIFY(*contactsOf(edited, 0) == (Spans{{0, 0.2, 0.9}, {0, 2.2, 2.9}}));
        QVERIFY(edit::resetContacts(edited, m_a) == scene);
    }

    void aCharactersContactsAndCycleMoveIntoItsClips()
    {
        const Scene scene =
            *sceneWith("'strips': [{'clip': 'go'}, {'clip': 'go', 'start': 2}], 'cycle': [0, 1],"
                       "'contacts': {'left': [[0.5, 1], [1.5, 3]]}",
                       ", {'name': 'b', 'type': 'character', 'strips': [{'clip': 'go'}], 'cycle': [1, 2]}"
                       ", {'name': 'c', 'type': 'character', 'strips': [{'clip': 'go'}], 'cycle': [1, 2]}");
        const auto clipOf = [&](int character) { return scene.clip(scene.node(character).strips[0].clip); };
        QVERIFY(*contactsOf(scene, 0) == (Spans{{0, 0.5, 1}, {0, 1.5, 3}}));
        QVERIFY(!contactsOf(scene, 2));
        QVERIFY(clipOf(0)->cycle == (Interval{0, 1}) && clipOf(2)->cycle == (Interval{1, 2}));
        QVERIFY(clipOf(2).is(clipOf(3)));
        QVERIFY(reopened(scene) == scene);
        VERIFY_CONTAINS(sceneWith("'cycle': [2, 1]").error().toString(), "nodes[0].cycle");
    }
};

QTEST_GUILESS_MAIN(ClipLibraryTest)

} // namespace clip_library_test

#include "ClipLibraryTest.moc"
