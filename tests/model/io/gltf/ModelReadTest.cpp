#include "model/edit/clips/Library.h"
#include "model/eval/characters/Binding.h"
#include "tests/model/io/gltf/Models.h"

#include <QtEndian>

namespace model_read_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using Eigen::Vector3f;

#define VERIFY_AT(point, x, y, z) VERIFY_NEAR(((point) - Vector3f(x, y, z)).norm(), 0, 1e-5)

class ModelReadTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;

    QString messagesFor(const ModelFile &file) const { return messagesOf(m_shelf.read(file)); }

private slots:
    void aSkinFollowsItsClipsAndMorphs()
    {
        const Result<Scene> read = m_shelf.read(ModelFile::arm());
        QCOMPARE(messagesOf(read), "");
        QCOMPARE(read->timing(), (Timing{30, 1}));
        VERIFY_AT(verticesAt(*read, 0)[5], 2, 1.1, 0);
        // The corner is 1 m out from the elbow and 0.1 + 0.25 m above its bone, which has turned by 45 degrees.
        VERIFY_AT(verticesAt(*read, 0.5)[5], 1 + 0.65 * M_SQRT1_2, 1 + 1.35 * M_SQRT1_2, 0);
        VERIFY_AT(verticesAt(*read, 1)[3], 0.95, 1.05, 0);

        const Scene hop = *edit::showNamedClip(*read, "hop");
        VERIFY_AT(verticesAt(hop, 0.49)[0], 0, 0.9, 0);
        VERIFY_AT(verticesAt(hop, 0.5)[0], 0, 1.9, 0);
        // What a clip does not move stands as the file has it.
        VERIFY_AT(verticesAt(hop, 0)[4], 1.1, 2, 0);
        VERIFY_AT(verticesAt(*edit::showNamedClip(*read, "animation 3"), 0.5)[0], 0, 0.9, 0.15625);
    }

    void aFileSavedBentKeepsItsBindPose()
    {
        const eval::Binding binding(*m_shelf.read(ModelFile::arm()), catalog(), 0);
        const animation::Skeleton &skeleton = binding.skeleton();
        QCOMPARE(skeleton[2].name, "elbow");
        VERIFY_NEAR(skeleton.rest.rotations[2].z(), M_SQRT1_2, 1e-6);
        VERIFY_NEAR(skeleton.reference().rotations[2].vec().norm(), 0, 1e-6);
        // Its tip is where its skin ends.
        VERIFY_NEAR((binding.restPositions()[3] - kinematics::Vector3(2, 1, 0)).norm(), 0, 1e-5);
    }

    void camerasLightsAndMatricesComeIn()
    {
        const Scene scene =
            *m_shelf.read(ModelFile::arm().set("nodes/4/matrix", "[0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0, 0, 1, 2, 3, 1]"));
        const Node &eye = *scene.find(NodeId("eye"));
        VERIFY_NEAR(catalog().kindOf(eye).get<double>(eye, "fov"), 28.6479, 1e-4);
        const Node &sun = *scene.find(NodeId("sun"));
        VERIFY_NEAR(catalog().kindOf(sun).get<double>(sun, "strength"), 2 / M_PI, 1e-9);
        const eval::CompiledScene compiled(scene, catalog());
        eval::Frame frame;
        frame.evaluate(compiled, 0);
        VERIFY_AT((frame.world(scene.indexOf(eye.id)) * kinematics::Vector3(1, 1, 1)).cast<float>(), 5, 5, 5);
    }

    void namesMayRepeatOrBeMissing()
    {
        const Scene scene = *m_shelf.read(
            ModelFile::arm().set("nodes/1/name", R"("elbow")").set("nodes/0/name").set("nodes/3/name", R"("arm")"));
        QStringList names;
        for (const NodePtr &node : scene.nodes())
            names << node->name;
        QCOMPARE(names.join(','), "arm character,node 0,elbow,elbow,arm,eye,sun");
        VERIFY_AT(verticesAt(scene, 1)[4], 1.1, 2, 0);
    }

    void quantisedStripsOnPlainNodesPlay()
    {
        ModelFile file = ModelFile::arm();
        const QByteArray positions = file.add<qint16>({0, 0, 0, 32767, 0, 0, 0, -32768, 0, 32767, -32767, 0}, "VEC3");
        file.set("accessors/" + positions + "/normalized", "true").set("skins").set("animations/0/channels/1");
        file.set("meshes/0/primitives", R"([{"mode": 5, "attributes": {"POSITION": )" + positions + "}}]");
        const Scene scene = *m_shelf.read(file.set("nodes/3", "{}").set("nodes/2/mesh", "0"));
        QVERIFY(isJoint(*scene.find(NodeId("elbow"))));
        QCOMPARE(scene.find(NodeId("elbow"))->origin.mesh()->surfaces[0].primitives[0].corners,
                 (std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2}));
        VERIFY_AT(verticesAt(scene, 1)[2], 1.01, 1, 0);
    }

    void theRateIsThatOfEvenKeys()
    {
        const auto rateOf = [&](const std::vector<float> &times) {
            ModelFile file = ModelFile::arm();
            file.set("animations/1/samplers/0/input", file.add(times, "SCALAR"));
            return m_shelf.read(file)->clips()[1]->fps;
        };
        QCOMPARE(rateOf({1 / 24.0F, 2 / 24.0F, 3 / 24.0F}), 24);
        QCOMPARE(rateOf({0, 1001 / 60000.0F, 2002 / 60000.0F}), 59.94);
        QCOMPARE(rateOf({0, 0.02F, 0.1F}), 30);
        QCOMPARE(rateOf({0, 0.5F, 0.5F}), 30);
    }

    void aVrmIsBelievedAboutItsParts()
    {
        const auto partsOf = [&](const char *extension, const char *bones) {
            const Scene scene =
                *m_shelf.read(ModelFile::arm()
                                  .set("nodes/2/name")
                                  .set(QString("extensions/%1/humanoid/humanBones").arg(extension), bones));
            return std::get<QString>(scene.node(2).values.at("part")) + ", " +
                   std::get<QString>(scene.node(3).values.at("part")) + ", " + scene.node(3).name;
        };
        QCOMPARE(partsOf("VRM", R"([{"bone": "chest", "node": 1}, {"bone": "leftThumbProximal", "node": 2}])"),
                 "chest, left thumb 1, leftThumbProximal");
        QCOMPARE(partsOf("VRMC_vrm", R"({"rightShoulder": {"node": 1}, "leftThumbProximal": {"node": 2}})"),
                 "right clavicle, left thumb 2, leftThumbProximal");
    }

    void badInputNamesItsPlace_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *path, const char *value, const char *message) {
            QTest::addRow("%s %s", path, value) << path << QByteArray(value) << message;
        };
        row("asset/version", R"("1.0")", "asset.version: is \"1.0\"");
        row("nodes/3/mesh", "7", "nodes[3].mesh: points to meshes[7]");
        row("nodes/1/children/0", "-1", "nodes[1].children[0]: must be at least 0");
        row("nodes/2/children", "[0]", "its parents form a cycle");
        row("nodes/4/children", "[2]", "nodes[4].children[0]: nodes[2] is already a child of nodes[1]");
        row("nodes/1/rotation", "[0, 0, 1]", "nodes[1].rotation: must be a list of 4");
        row("skins/0/joints", "[1]", "names joint 1");
        row("skins/0/joints", "[1, 2, 0]", "inverseBindMatrices: has 2 matrices for 3 joints");
        row("bufferViews/0/byteLength", "100000", "bufferViews[0]: ends at byte 100000");
        row("accessors/0/byteOffset", "4", "accessors[0]: ends at byte 76, but bufferViews[0] has only 72");
        row("accessors/0/count", "5", "has 6 elements, but there are 5 vertices");
        row("accessors/8/count", "4000000000", "accessors[8].count: there are more than the limit");
        row("accessors/8/count", "3", "sparse.indices: names element 5");
        row("meshes/0/primitives/0/indices", "0", "indices: needs a SCALAR");
        row("meshes/0/primitives/0/extensions", R"({"KHR_draco_mesh_compression": {"bufferView": 0}})",
            "this Draco mesh is damaged");
        row("animations/0/channels/0/sampler", "2", "animations[0].channels[0].sampler: points to sampler 2");
        row("animations/1/samplers/0/interpolation", R"("CUBICSPLINE")",
            "output: has 3 elements, but its 3 times need 9");
        row("buffers", R"([{"byteLength": 900, "uri": "data:;base64,AAAA"}])",
            "buffers[0]: should have 900 bytes, but has only 3");
        row("buffers", R"([{"byteLength": 900, "uri": "gone.bin"}])", "buffers[0].uri: \"gone.bin\" is missing");
    }

    void badInputNamesItsPlace()
    {
        QFETCH(QString, path);
        QFETCH(QByteArray, value);
        QFETCH(QString, message);
        const Result<Scene> read =
            m_shelf.read(ModelFile::arm().set(path, value).set("extensionsUsed/-", R"("KHR_draco_mesh_compression")"));
        QVERIFY(!read);
        VERIFY_CONTAINS(messagesOf(read), message);
    }

    void aCutFileAndAVastImageAreRefused()
    {
        const QByteArray whole = m_shelf.bytesOf(*m_shelf.read(ModelFile::arm()));
        VERIFY_CONTAINS(messagesOf(m_shelf.read(whole.chopped(9), "cut.glb")), "cut short");
        QByteArray image = pngOf({0xff000000});
        qToBigEndian(60'000, image.data() + 16);
        VERIFY_CONTAINS(messagesFor(ModelFile::arm().withMap("normalTexture", image)), "images[0]: is 60000 by 1");
    }

    void onlyFilesInItsOwnFolderAreRead()
    {
        const QDir top(m_shelf.folder.path());
        QVERIFY(top.mkpath("model/my maps"));
        const QByteArray image = pngOf({0xff123456});
        writeFile(top.filePath("secret.png"), image);
        writeFile(top.filePath("model/my maps/skin.png"), image);
        writeFile(top.filePath("model/notes.txt"), "no picture");
        QVERIFY(QFile::link(top.filePath("secret.png"), top.filePath("model/link.png")));
        const auto outcome = [&](const QString &uri) {
            const ModelFile file = ModelFile::arm().set("images/-/uri", '"' + uri.toUtf8() + '"');
            const Result<Scene> read = m_shelf.read(file.bytes(), "model/arm.gltf");
            const QByteArray written = m_shelf.bytesOf(*read);
            return (written.contains(image) || written.contains("no picture") ? "taken" : "") + messagesOf(read);
        };
        QCOMPARE(outcome("my%20maps/skin.png"), "taken");
        QCOMPARE(outcome(R"(.\\my maps\\skin.png)"), "taken");
        for (const QString &uri :
             QStringList{"../secret.png", "%2e%2e/secret.png", "link.png", top.filePath("secret.png"),
                         "file://" + top.filePath("secret.png"), "https://example.invalid/a.png"})
            QVERIFY2(outcome(uri).contains(QRegularExpression("^(?!taken).*only files in its own folder")),
                     qPrintable(uri));
        VERIFY_CONTAINS(outcome("gone.png"), "images[0].uri: \"gone.png\" is missing; a plain colour stands in");
        QVERIFY(!outcome("notes.txt").startsWith("taken"));
    }

    void anObjIsAProp()
    {
        writeFile(m_shelf.folder.filePath("my box.mtl"), "newmtl red\nKd 1 0 0\nmap_Kd gone.png\n");
        const Result<Scene> read = m_shelf.read("mtllib my box.mtl\r\no lid\r\nv 0 0 0\r\nv 1,5 0 0\r\nv 1,5 2 0\r\nv "
                                                "0 2 0\r\nusemtl red\r\nf 1 2 3 -1\r\n",
                                                "box.obj");
        VERIFY_CONTAINS(messagesOf(read), "\"gone.png\" is missing");
        QCOMPARE(read->node(0).type, "group");
        const assets::Primitive &lid = read->find(NodeId("lid"))->origin.mesh()->surfaces[0].primitives[0];
        QCOMPARE(lid.corners.size(), 6U);
        QCOMPARE(lid.material->baseColor, Eigen::Vector4f(1, 0, 0, 1));
        QCOMPARE(std::ranges::count(verticesAt(m_shelf.through(*read, "box.anim"), 0), Vector3f(1.5, 2, 0)), 1);
        VERIFY_CONTAINS(messagesOf(m_shelf.read("v 0 0 0\n\nv 1 x 0\n", "bad.obj")), "bad.obj:3:");
        VERIFY_CONTAINS(messagesOf(m_shelf.read("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "bad.obj")), "does not have");
        VERIFY_CONTAINS(messagesOf(m_shelf.read("v 0 0 0\nf 0 0 0\n", "bad.obj")), "bad.obj:2:");
    }

    void compressedMeshesAreExpanded()
    {
        REQUIRE_TEST_DATA();
        const std::vector<Vector3f> corners = verticesAt(*m_shelf.read(testDataPath("gltf/BoxDraco.glb")), 0);
        QCOMPARE(corners.size(), 24U);
        for (const Vector3f &corner : corners)
            VERIFY_NEAR((corner.cwiseAbs() - Vector3f::Constant(0.5)).norm(), 0, 1e-3);
        const Result<Scene> face = m_shelf.read(testDataPath("gltf/facecap_meshopt_ktx2.glb"));
        VERIFY_CONTAINS(messagesOf(face), "KTX2");
        QVERIFY(vertexGap(verticesAt(*face, 1), verticesAt(*face, 5)) < 0.5);
    }

    void realRigsHaveTheirParts()
    {
        REQUIRE_TEST_DATA();
        const auto named = [&](const char *file, const QStringList &parts) {
            const Scene scene = *m_shelf.read(testDataPath("characters/") + file);
            QStringList names = parts;
            for (const NodePtr &node : scene.nodes()) {
                if (const qsizetype at =
                        isJoint(*node) ? parts.indexOf(catalog().kindOf(*node).get<QString>(*node, "part")) : -1;
                    at >= 0)
                    names[at] = node->name.section(':', -1);
            }
            return names.join(' ');
        };
        QCOMPARE(named("mixamo_xbot.glb", {"spine 2", "left clavicle", "right little 3"}),
                 "Spine1 LeftShoulder RightHandPinky3");
        QCOMPARE(named("godot_mannequiny.glb", {"left clavicle", "left upper arm", "left hand"}),
                 "clavicle.l upperarm.l hand.l");
        QCOMPARE(named("quaternius_robot_expressive.glb", {"left upper arm", "right forearm"}),
                 "UpperArm.L LowerArm.R");
    }
};

QTEST_GUILESS_MAIN(ModelReadTest)

} // namespace model_read_test

#include "ModelReadTest.moc"
