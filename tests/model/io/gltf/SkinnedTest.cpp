#include "model/edit/clips/Library.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Reduce.h"
#include "model/edit/clips/Retime.h"
#include "model/edit/nodes/Values.h"
#include "model/edit/nodes/Walker.h"
#include "model/edit/paths/Paths.h"
#include "model/edit/paths/Walking.h"
#include "model/eval/characters/Binding.h"
#include "tests/model/io/gltf/Glb.h"
#include "tests/model/io/gltf/Models.h"
#include "tests/support/Humans.h"
#include "tests/support/Scenes.h"

namespace skinned_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using Eigen::Vector3f;
using kinematics::Vector3;

namespace {

Eigen::AlignedBox3f boxAt(const Scene &scene, double time)
{
    Eigen::AlignedBox3f box;
    for (const Vector3f &vertex : verticesAt(scene, time))
        box.extend(vertex);
    return box;
}

/// By part.
std::map<QString, Vector3> partsAt(const Scene &scene, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    const eval::Binding binding(scene, catalog(), charactersOf(scene).front());
    animation::HumanoidMap body = binding.humanoid();
    std::map<QString, Vector3> places;
    for (const animation::NamedPart &part : partsOf(body)) {
        if (*part.bone != animation::noBone)
            places[part.name] = binding.worldPosition(frame, *part.bone);
    }
    return places;
}

Scene onStraightPath(const Scene &scene)
{
    const Node path{.id = NodeId("road"),
                    .name = "road",
                    .type = "path",
                    .points = std::vector<PathPoint>{{0, {0, 0, 0}}, {4, {3, 0, 4}}}};
    std::vector<NodePtr> nodes = scene.nodes();
    nodes.emplace_back(path);
    return *edit::walkPath(*scene.withNodes(nodes), catalog(), scene.node(0).id, path.id);
}

} // namespace

/// What Marey does to captures, on characters with skins.
class SkinnedTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;

    Scene dressed(const Human &human) const
    {
        const Scene bare = *m_shelf.read(human.bvh(), "walk.bvh");
        return edit::setValue(bare, catalog(), bare.node(0).id, "show.mannequin", true);
    }
    Scene real(const QString &file, const QString &clip) const
    {
        return *edit::showNamedClip(*m_shelf.read(testDataPath("characters/" + file)), clip);
    }

    void verifyMirrors(const Scene &scene) const
    {
        const Scene mirrored = *edit::mirrorMotion(scene, catalog(), scene.node(0).id);
        const auto before = partsAt(scene, 0.3);
        auto after = partsAt(mirrored, 0.3);
        QVERIFY((before.at("left ankle") - after["left ankle"]).norm() > 0.1);
        for (const auto &[part, place] : before) {
            const QString twin =
                part.startsWith("left") ? "right" + part.mid(4) : QString(part).replace("right", "left");
            VERIFY_NEAR((after[twin] - Vector3(-place.x(), place.y(), place.z())).norm(), 0, 0.03);
        }
        QVERIFY(mirrored.nodesChangedFrom(scene).empty());
        VERIFY_NEAR(vertexGap(verticesAt(scene, 0.3),
                              verticesAt(*edit::mirrorMotion(mirrored, catalog(), scene.node(0).id), 0.3)),
                    0, 1e-4);
    }

private slots:
    void theMannequinIsOneClosedBodyOnTheFloor()
    {
        const Scene scene = edit::addMannequin({}, {})->scene;
        const Eigen::AlignedBox3f box = boxAt(scene, 0);
        VERIFY_NEAR(box.min().y(), 0, 0.01);
        VERIFY_NEAR(box.max().y(), bipedHeight, 0.03);
        QVERIFY(boxAt(edit::addMannequin({}, {.girth = 1.6})->scene, 0).sizes().z() > 1.1 * box.sizes().z());

        const assets::MeshPtr mesh = eval::bindMeshes(eval::CompiledScene(scene, catalog())).at(0).mesh;
        const assets::Surface &skin = mesh->surfaces.at(0);
        const std::vector<std::uint32_t> &corners = skin.primitives[0].corners;
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        double litres = 0;
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const std::uint32_t next = corners[at / 3 * 3 + (at + 1) % 3];
            edges[std::minmax(corners[at], next)] += corners[at] < next ? 1 : -1;
            const auto place = [&](int corner) { return skin.vertices[corners[at + corner]].position; };
            litres += at % 3 == 0 ? 1000 * place(0).dot(place(1).cross(place(2))) / 6 : 0;
        }
        QVERIFY(std::ranges::all_of(edges, [](const auto &edge) { return edge.second == 0; }));
        // A lean adult weighs 55 to 75 kg, and is about as dense as water.
        VERIFY_NEAR(litres, 65, 15);
    }

    void aCaptureWearsItInAnyAxesAndExportsIt()
    {
        const Scene upright = dressed({});
        const Scene lying = dressed({.unit = 1, .zUp = true});
        VERIFY_NEAR((boxAt(upright, 0.5).sizes() - boxAt(lying, 0.5).sizes()).norm(), 0, 0.02);
        VERIFY_NEAR(vertexGap(verticesAt(lying, 0.5), verticesAt(m_shelf.through(lying, "a.glb"), 0.5)), 0, 1e-4);
        QCOMPARE(Glb(m_shelf.bytesOf(lying)).list("meshes").size(), 1);
    }

    void aModelIsMirroredAboutItsBindPose()
    {
        verifyMirrors(m_shelf.through(dressed({}), "walk.glb"));
        REQUIRE_TEST_DATA();
        verifyMirrors(real("mixamo_xbot.glb", "walk"));
        verifyMirrors(real("godot_mannequiny.glb", "run"));
        verifyMirrors(real("rigify_def_50_anims.glb", "Walk_Loop"));
    }

    void feetStandOnTheirSkinnedSoles()
    {
        REQUIRE_TEST_DATA();
        for (const auto &[file, clip] :
             {std::pair("mixamo_xbot.glb", "walk"), {"rigify_def_50_anims.glb", "Walk_Loop"}}) {
            const Scene walking = onStraightPath(real(file, clip));
            for (int step = 0; step < 12; ++step)
                VERIFY_NEAR(boxAt(walking, 1 + 0.1 * step).min().y(), 0, 0.015);
        }
    }

    void putOnFloorGoesByTheSkin()
    {
        const Scene model = m_shelf.through(edit::addMannequin({}, {.girth = 2})->scene, "stout.glb");
        const NodeId id = model.node(0).id;
        const Scene lowered =
            *edit::putOnFloor(edit::setValue(model, catalog(), id, "translation", Vec3{0, 1, 0}), catalog(), id);
        VERIFY_NEAR(boxAt(lowered, 0).min().y(), 0, 0.002);
    }

    void aReducedClipStaysSparseAndKeepsItsName()
    {
        const Scene model = *edit::resample(m_shelf.through(dressed({}), "walk.glb"), catalog(), 120);
        Progress progress;
        const Scene reduced = edit::reduceMotion(model, catalog(), model.node(0).id, 0.01, progress)->scene;
        Glb glb(m_shelf.bytesOf(reduced));
        QCOMPARE(glb.item("animations", 0).value("name"), "walk");
        Eigen::Index most = 0;
        for (const QJsonValue sampler : glb.item("animations", 0).value("samplers").toArray())
            most = std::max(most, glb.numbers(sampler["input"]).cols());
        QVERIFY2(most < model.timing().lastFrame() / 2, qPrintable(QString::number(most)));
        VERIFY_NEAR(vertexGap(verticesAt(reduced, 0.55), verticesAt(m_shelf.through(reduced, "b.glb"), 0.55)), 0, 5e-4);
        QCOMPARE(glb.json["nodes"], Glb(m_shelf.bytesOf(model)).json["nodes"]);
    }

    void aBvhRestsInTheBindPose()
    {
        REQUIRE_TEST_DATA();
        const Scene model = real("godot_mannequiny.glb", "run");
        const Scene take = m_shelf.through(model, "run.bvh");
        for (const auto &[part, place] : partsAt(take, 0.2))
            VERIFY_NEAR((place - partsAt(model, 0.2).at(part)).norm(), 0, 1e-4);
        const eval::Binding binding(take, catalog(), 0);
        const animation::Limb &leg = binding.humanoid().legs[0];
        QVERIFY((binding.restPositions()[leg.upper] - binding.restPositions()[leg.end]).normalized().y() > 0.98);
    }

    void clipsComeFromAnotherFileOfTheSameRig()
    {
        const Scene own = *m_shelf.read(ModelFile::arm().set("animations").set("nodes/2/rotation"));
        const Scene other = *m_shelf.read(ModelFile::arm());
        const Result<Scene> imported = edit::importClips(own, catalog(), own.node(0).id, other);
        VERIFY_OK(imported);
        const Scene &given = *imported;
        QCOMPARE(given.clips().size(), 3U);
        VERIFY_NEAR((verticesAt(*edit::showNamedClip(given, "bend"), 1)[4] - Vector3f(1.1, 2, 0)).norm(), 0, 1e-5);
    }
};

QTEST_GUILESS_MAIN(SkinnedTest)

} // namespace skinned_test

#include "SkinnedTest.moc"
