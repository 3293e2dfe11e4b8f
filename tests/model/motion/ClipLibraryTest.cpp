#include "model/edit/clips/Characters.h"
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

        const Scene again = *edit::appendClip(scene, m_a, m_stop);
        QVERIFY(again.node(0).strips.back().clip == m_stop && again.node(0).unplayed.empty());
        VERIFY_CONTAINS(edit::appendClip(scene, m_a, ClipId("run")).error().cause, "no such clip");
        QCOMPARE(edit::withoutUnplayedClips(scene, 0).clips().size(), 1U);
        QVERIFY(edit::deleteNodes(scene, catalog(), {m_a}).clips().empty());
        VERIFY_CONTAINS(sceneWith("'unplayed': ['run']").error().toString(), "unplayed[0]: the clip \"run\" does not");
    }

    void aClipIsNotAddedToAMotionInKeys()
    {
        const Scene scene = edit::setCurve(*sceneWith("'unplayed': ['go']"), {NodeId("j"), "translation.x"},
                                           makeCurve({{0, 1}, {1, 2}}));
        VERIFY_CONTAINS(edit::appendClip(scene, m_a, m_go).error().cause, "is in keys");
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
