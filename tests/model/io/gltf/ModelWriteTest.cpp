#include "model/edit/clips/Library.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/keys/Curves.h"
#include "model/edit/nodes/Merge.h"
#include "model/edit/nodes/Nodes.h"
#include "model/edit/nodes/Values.h"
#include "tests/model/io/gltf/Glb.h"
#include "tests/model/io/gltf/Models.h"
#include "tests/support/Scenes.h"

namespace model_write_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;

namespace {

/// With an extension that nobody knows, which points to a node and to an accessor of its own.
ModelFile strangeArm()
{
    ModelFile file = ModelFile::arm().withMap("pbrMetallicRoughness/baseColorTexture", pngOf({0xff804020}));
    const QByteArray springs = file.add<float>({3, 1, 4}, "SCALAR");
    file.set("extensionsUsed/-", R"("ACME_springs")")
        .set("extensions/ACME_springs/bone", "5")
        .set("extensions/ACME_springs/data", springs);
    return file.set("nodes/2/extensions/ACME_springs", "{}").set("nodes/2/extras", R"([1, null, {"a": "b"}])");
}

QString animationsOf(const Glb &glb)
{
    QStringList all;
    for (const QJsonValue animation : glb.list("animations"))
        all << animation["name"].toString() + ' ' + QString::number(animation["channels"].toArray().size());
    return all.join(", ");
}

} // namespace

class ModelWriteTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;
    const NodeId m_arm{"arm"};

    Scene arm() const { return *m_shelf.read(ModelFile::arm()); }
    double gapThroughGlb(const Scene &scene, double time) const
    {
        return vertexGap(verticesAt(scene, time), verticesAt(m_shelf.through(scene, "again.glb"), time));
    }

private slots:
    void whatIsNotChangedGoesOutAsItCame()
    {
        ModelFile file = strangeArm();
        const Scene scene = *m_shelf.read(file);
        const Scene saved = m_shelf.through(scene, "arm.anim");
        QVERIFY(saved == scene);
        Glb glb(m_shelf.bytesOf(*edit::showNamedClip(saved, "hop")));
        glb.json.remove("buffers");
        QCOMPARE(glb.json, file.set("animations/2/name", R"("animation 3")").json);
        QVERIFY(m_shelf.bytesOf(saved).contains(pngOf({0xff804020})));
        QVERIFY(m_shelf.through(saved, "text.gltf").node(0).origin.model->package.binary ==
                scene.node(0).origin.model->package.binary);
    }

    void aSceneHoldsEachModelOnceAndLast()
    {
        const QByteArrayList lines =
            m_shelf.bytesOf(edit::merge(arm(), catalog(), arm())->scene, "two.anim").split('\n');
        QCOMPARE(lines.join().count("\"glb\""), 1);
        QVERIFY(lines.end()[-4].contains("Z2xURg"));
        QVERIFY(!lines.join().contains("\"tracks\""));
        VERIFY_CONTAINS(
            messagesOf(m_shelf.read(lines.join('\n').replace("\"assetNode\": 5", "\"assetNode\": 6"), "bad.anim")),
            "assetNode: must be at most 5");
        // Version 1 kept members of these names.
        QVERIFY(m_shelf.read(R"({"assets": ["a"], "nodes": [{"name": "n", "asset": 1}]})", "old.anim")
                    ->extra()
                    .contains("assets"));
    }

    void keysAddATimelineThatLeaksNoPose()
    {
        const Scene keyed = edit::setCurve(arm(), channel("elbow", "scale.y"), makeCurve({{0, 1}, {1, 3}}, "linear"));
        QCOMPARE(animationsOf(Glb(m_shelf.bytesOf(keyed))), "timeline 4, bend 2, hop 1, animation 3 1");
        VERIFY_NEAR(gapThroughGlb(keyed, 0.5), 0, 1e-5);
        const Scene morphed = edit::setCurve(arm(), channel("sleeve", "morph.bulge"), makeCurve({{0, 2}}));
        VERIFY_NEAR(verticesAt(morphed, 0)[5].y(), 2.1, 1e-5);
        VERIFY_NEAR(gapThroughGlb(morphed, 0.5), 0, 1e-5);
    }

    void aMovedOrTurnedModelGetsARoot()
    {
        const Scene moved = edit::setValue(edit::setValue(arm(), catalog(), m_arm, "up", QString("z")), catalog(),
                                           m_arm, "translation", Vec3{5, 0, 0});
        VERIFY_NEAR(gapThroughGlb(moved, 0.5), 0, 1e-5);
        QCOMPARE(Glb(m_shelf.bytesOf(moved)).item("scenes", 0).value("nodes"), (QJsonArray{6, 3}));
    }

    void copiesAndOtherModelsHaveTheirOwnSkins()
    {
        Scene scene = edit::duplicateNodes(arm(), catalog(), {m_arm})->scene;
        scene = edit::merge(edit::setValue(scene, catalog(), m_arm, "translation", Vec3{0, 0, 3}), catalog(),
                            *m_shelf.read(strangeArm()))
                    ->scene;
        const Glb glb(m_shelf.bytesOf(scene));
        QCOMPARE(glb.list("skins").size(), 3);
        QCOMPARE(glb.list("meshes").size(), 2);
        QCOMPARE(glb.item("nodes", glb.json["extensions"]["ACME_springs"]["bone"].toInt()).value("name"), "sun");
        VERIFY_NEAR(gapThroughGlb(scene, 0.5), 0, 1e-5);

        const Scene rivals =
            edit::merge(scene, catalog(), *m_shelf.read(strangeArm().set("nodes/0/name", R"("Rig")")))->scene;
        VERIFY_CONTAINS(messagesOf(m_shelf.write(rivals, "rivals.glb")), "left out: ACME_springs");
    }

    void aClipThatIsWrittenAgainKeepsItsOwnKeys()
    {
        const Scene twins = edit::duplicateNodes(arm(), catalog(), {m_arm})->scene;
        Glb glb(m_shelf.bytesOf(twins));
        glb.playing = 3;
        const QJsonObject cubic = glb.sampler(1, "translation");
        QCOMPARE(cubic["interpolation"], "CUBICSPLINE");
        QCOMPARE(glb.numbers(cubic["input"]), Eigen::RowVector2d(0, 2));
        QCOMPARE(glb.numbers(cubic["output"]).col(4), Eigen::Vector3d(0, 100, 100));

        const Glb faster(m_shelf.bytesOf(*edit::resample(arm(), catalog(), 60)));
        QCOMPARE(faster.numbers(faster.sampler(2, "rotation").value("input")).cols(), 61);
        const Scene trimmed = *edit::trimClip(arm(), m_arm, ClipId("bend"), {10, 20});
        QCOMPARE(m_shelf.through(trimmed, "trimmed.glb").clips()[0]->frameCount, 11);
        VERIFY_NEAR(gapThroughGlb(trimmed, 0.2), 0, 1e-5);
    }

    void whatIsDeletedLeavesTheFile()
    {
        const Glb glb(m_shelf.bytesOf(*edit::deleteClip(
            edit::deleteNodes(arm(), catalog(), {NodeId("sleeve"), NodeId("eye")}), m_arm, ClipId("hop"))));
        QCOMPARE(glb.json.keys().join(' '),
                 "accessors animations asset bufferViews buffers extensions extensionsUsed nodes scene scenes");
        QCOMPARE(glb.list("nodes").size(), 4);
        QCOMPARE(glb.item("nodes", glb.item("scenes", 0).value("nodes")[1].toInt()).value("name"), "sun");

        // An extension that is not known still finds what it points to.
        const Glb tied(m_shelf.bytesOf(*edit::deleteClip(
            edit::deleteNodes(*m_shelf.read(strangeArm()), catalog(), {NodeId("eye")}), m_arm, ClipId("hop"))));
        const QJsonValue springs = tied.json["extensions"]["ACME_springs"];
        QCOMPARE(tied.item("nodes", springs["bone"].toInt()).value("name"), "sun");
        QCOMPARE(tied.numbers(springs["data"]), Eigen::RowVector3d(3, 1, 4));
    }

    void aSkinWhoseJointIsGoneGoesWithTheOneAbove()
    {
        const Scene scene = *edit::showNamedClip(edit::deleteNodes(arm(), catalog(), {NodeId("elbow")}), "hop");
        VERIFY_NEAR((verticesAt(scene, 1)[4] - Eigen::Vector3f(2, 1.9, 0)).norm(), 0, 1e-5);
        VERIFY_NEAR(vertexGap(verticesAt(scene, 1),
                              verticesAt(*edit::showNamedClip(m_shelf.through(scene, "a.glb"), "hop"), 1)),
                    0, 1e-5);
    }

    void aChangedLightIsOnItsNode()
    {
        const Glb glb(m_shelf.bytesOf(edit::setValue(arm(), catalog(), NodeId("sun"), "strength", 2.0)));
        const int light = glb.item("nodes", 5).value("extensions")["KHR_lights_punctual"]["light"].toInt(-1);
        VERIFY_NEAR(glb.json["extensions"]["KHR_lights_punctual"]["lights"][light]["intensity"].toDouble(), 2 * M_PI,
                    1e-9);
    }

    void onlyAVrmIsWrittenAsOne()
    {
        VERIFY_CONTAINS(messagesOf(m_shelf.write(arm(), "a.vrm")), "came as a VRM");
        const Scene avatar = *m_shelf.read(ModelFile::arm().set("extensions/VRMC_vrm/meta/name", R"("Ann")"));
        QCOMPARE(Glb(m_shelf.bytesOf(avatar, "a.vrm")).json.value("extensions")["VRMC_vrm"]["meta"]["name"], "Ann");
    }
};

QTEST_GUILESS_MAIN(ModelWriteTest)

} // namespace model_write_test

#include "ModelWriteTest.moc"
