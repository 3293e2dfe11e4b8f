#include "model/edit/clips/Library.h"
#include "model/edit/nodes/Values.h"
#include "model/io/fbx/container/Record.h"
#include "model/scene/Capture.h"
#include "tests/model/io/gltf/Models.h"

#include <QTest>

namespace fbx_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

using Edits = std::vector<std::pair<QByteArray, QByteArray>>;

QByteArray armText(const Edits &edits = {})
{
    QByteArray text = readFile(sourcePath("tests/fuzz/seeds/fbx/arm.fbx"));
    for (const auto &[from, to] : edits) {
        if (!text.contains(from))
            qFatal("The arm has no %s", from.constData());
        text.replace(text.indexOf(from), from.size(), to);
    }
    return text;
}

/// Gives a joint of the arm more properties, each as its name and its values.
Edits::value_type giving(const QByteArray &joint, const QByteArrayList &properties)
{
    const QByteArray start = "Model::" + joint + "\", \"LimbNode\" {\n\t\tProperties70:  {\n";
    QByteArray more;
    for (const QByteArray &property : properties)
        more += "P: \"" + QByteArray(property).replace("=", QByteArray("\"") + R"(, "", "", "",)") + '\n';
    return {start, start + more};
}

Vector3 placeOf(const Scene &scene, const QString &node, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(NodeId(node))).translation();
}

double distanceTo(const std::vector<Eigen::Vector3f> &vertices, const Vector3 &point)
{
    double least = HUGE_VAL;
    for (const Eigen::Vector3f &vertex : vertices)
        least = std::min(least, (vertex.cast<double>() - point).norm());
    return least;
}

/// The furthest that some of the one's vertices are from the nearest of the other's.
double surfaceGap(const Scene &one, const Scene &other, double time)
{
    const std::vector<Eigen::Vector3f> ours = verticesAt(one, time);
    const std::vector<Eigen::Vector3f> theirs = verticesAt(other, time);
    double most = ours.empty() ? HUGE_VAL : 0;
    for (std::size_t at = 0; at < ours.size(); at += 1 + ours.size() / 20)
        most = std::max(most, distanceTo(theirs, ours[at].cast<double>()));
    return most;
}

} // namespace

class FbxTest : public QObject
{
    Q_OBJECT

    Shelf m_shelf;

    Result<Scene> arm(const Edits &edits = {}) const { return m_shelf.read(armText(edits), "arm.fbx"); }

    /// Degrees that the forearm is bent, seen from above.
    double bendAt(double time, const Edits &edits) const
    {
        const Vector3 way = placeOf(*arm(edits), "hand", time) - Vector3(1, 1, 0);
        return kinematics::toDegrees(std::atan2(-way.z(), way.x()));
    }

private slots:
    void aTextFileHasItsUnitsAxesTakeSkinAndShape()
    {
        const Result<Scene> scene = arm();
        QCOMPARE(messagesOf(scene), "");
        QCOMPARE(scene->clips().size(), 1U);
        QCOMPARE(scene->clips()[0]->name, "bend");
        QCOMPARE(scene->timing().fps, 24);
        QCOMPARE(scene->timing().length, 1);
        QCOMPARE(scene->nodeCount(), 5);
        VERIFY_NEAR((placeOf(*scene, "hand", 1) - Vector3(1, 1, -0.5)).norm(), 0, 1e-6);
        // One corner goes with the forearm. Another has no weight, and half of its shape.
        VERIFY_NEAR(distanceTo(verticesAt(*scene, 1), {0.9, 1, -0.5}), 0, 1e-6);
        VERIFY_NEAR(distanceTo(verticesAt(*scene, 1), {0, 1.1, 0}), 0, 1e-6);
        const assets::Mesh &mesh = *scene->find(NodeId("sleeve"))->origin.mesh();
        QCOMPARE(mesh.morphNames, QStringList{"puff"});
        QCOMPARE(mesh.surfaces[0].coordinates[0][1].y(), 0.75F);
        QCOMPARE(mesh.surfaces[0].primitives[0].material->baseColor.y(), 0.5F);
        QCOMPARE(arm({{"AnimStack::bend", "AnimStack::mixamo.com"}})->clips()[0]->name, "arm");
        VERIFY_NEAR(
            surfaceGap(*m_shelf.read("\xEF\xBB\xBF" + armText().replace("\n", "\r\n"), "saved.fbx"), *scene, 0.5), 0,
            0);
    }

    void transformsAreWorkedIn_data()
    {
        QTest::addColumn<QByteArrayList>("upper");
        QTest::addColumn<QByteArrayList>("lower");
        // In the file's axes and metres, with the forearm bent about Z.
        QTest::addColumn<Vector3>("hand");
        using List = QByteArrayList;
        QTest::newRow("pre-rotation") << List() << List{"PreRotation=90,0,0"} << Vector3(1, 0, 1.5);
        QTest::newRow("which is off") << List() << List{"PreRotation=90,0,0", "RotationActive=0"} << Vector3(1, 0.5, 1);
        QTest::newRow("post-rotation") << List() << List{"PostRotation=0,0,90"} << Vector3(1.5, 0, 1);
        QTest::newRow("order xyz") << List{"Lcl Rotation=90,90,0"} << List() << Vector3(0.5, 0, 0);
        QTest::newRow("order zyx") << List{"Lcl Rotation=90,90,0", "RotationOrder=5"} << List() << Vector3(0, 1, 1.5);
        QTest::newRow("pivot") << List() << List{"RotationPivot=50,0,0", "RotationOffset=0,0,7"}
                               << Vector3(1.5, 0, 1.07);
        QTest::newRow("scaling pivot") << List{"Lcl Scaling=2,2,2", "ScalingPivot=100,0,0"} << List()
                                       << Vector3(1, 1, 1);
        QTest::newRow("inherits by axis") << List{"Lcl Scaling=2,3,1"} << List{"InheritType=0"} << Vector3(2, 1, 1);
        QTest::newRow("inherits wholly") << List{"Lcl Scaling=2,3,1"} << List{"InheritType=1"} << Vector3(2, 1.5, 1);
        QTest::newRow("inherits nothing") << List{"Lcl Scaling=2,3,1"} << List{"InheritType=2"} << Vector3(2, 0.5, 1);
    }

    void transformsAreWorkedIn()
    {
        QFETCH(const QByteArrayList, upper);
        QFETCH(const QByteArrayList, lower);
        QFETCH(const Vector3, hand);
        Edits edits{giving("upper", upper), giving("lower", lower)};
        for (const bool hasMesh : {true, false}) {
            if (!hasMesh)
                edits.emplace_back(R"(C: "OO",10,4)", "");
            const Scene scene = *arm(edits);
            QCOMPARE(scene.nodeCount(), 5);
            VERIFY_NEAR((placeOf(scene, "hand", 1) - Vector3(hand.x(), hand.z(), -hand.y())).norm(), 0, 1e-6);
        }
    }

    void keysLeaveAsTheirFlagsSay()
    {
        const auto flags = [](int bits) { return Edits::value_type{"a: 260", "a: " + QByteArray::number(bits)}; };
        VERIFY_NEAR(bendAt(0.25, {}), 22.5, 1e-4);
        VERIFY_NEAR(bendAt(0.99, {flags(0x2)}), 0, 1e-4);
        VERIFY_NEAR(bendAt(0.25, {flags(0x102)}), 90, 1e-4);
        // Flat tangents give 3u^2 - 2u^3, and a slope adds u(1 - u)^2 of itself. The bits are those of 64.
        VERIFY_NEAR(bendAt(0.25, {flags(0x408)}), 90 * 5.0 / 32, 1e-4);
        VERIFY_NEAR(bendAt(0.25, {flags(0x408), {"a: 0,0,2184", "a: 1115684864,0,2184"}}), 90 * 5.0 / 32 + 9, 1e-4);
        // With handles of 0.8 and 0.1333, half of the Bezier curve is reached at 3/8 (0.8 + 0.8667) + 1/8 = 0.75.
        VERIFY_NEAR(bendAt(0.75, {flags(0x3000408), {"218434821", QByteArray::number(1333 << 16 | 8000)}}), 45, 0.01);
        VERIFY_NEAR(bendAt(1.25, {{R"("",92372316000)", R"("",138558474000)"},
                                  {"KeyTime:", "Post_Extrapolation: { Type: M Repetition: -1 } KeyTime:"}}),
                    67.5, 1e-4);
    }

    void layersCombineByTheirModeAndWeight()
    {
        const auto layered = [&](int mode) {
            return bendAt(
                1,
                {{"AnimationStack: 30",
                  R"(AnimationLayer: 40, "", "" { Properties70: { P: "Weight","","","",25 P: "BlendMode","","","",)" +
                      QByteArray::number(mode) +
                      R"( } } AnimationCurveNode: 41, "", "" { Properties70: { P: "d|Z","","","",40 } } AnimationStack: 30)"},
                 {R"(C: "OO",22,21)", R"(C: "OO",22,21 C: "OO",40,20 C: "OO",41,40 C: "OP",41,2,"Lcl Rotation")"}});
        };
        VERIFY_NEAR(layered(0), 100, 1e-4);
        VERIFY_NEAR(layered(1), 40, 1e-4);
        VERIFY_NEAR(layered(2), 77.5, 1e-4);
    }

    void aConcavePolygonKeepsItsArea()
    {
        const Scene scene =
            *arm({{"0,0,100,150,0,100,150,10,100,0,10,100", "200,0,0,200,100,0,100,100,0,100,200,0,0,200,0,0,0,0"},
                  {"0,1,2,-4", "0,1,2,3,4,-6"}});
        const assets::Surface &surface = scene.find(NodeId("sleeve"))->origin.mesh()->surfaces[0];
        const std::vector<std::uint32_t> &corners = surface.primitives[0].corners;
        double area = 0;
        for (std::size_t at = 0; at < corners.size(); at += 3) {
            const auto edge = [&](int to) {
                return (surface.vertices[corners[at + to]].position - surface.vertices[corners[at]].position).eval();
            };
            area += edge(1).cross(edge(2)).norm() / 2;
        }
        VERIFY_NEAR(area, 3, 1e-5);
    }

    void camerasAndLightsAreWrittenInFbxAxes()
    {
        const Scene scene = *m_shelf.read(R"({"nodes": [{"name": "eye", "type": "camera", "fov": 90},
            {"name": "beam", "type": "light", "light": "spot", "cone": 40, "strength": 2}]})",
                                          "shot.anim");
        const QByteArray bytes = m_shelf.bytesOf(scene, "shot.fbx");
        const io::fbx::File file = io::fbx::parseBinary({bytes.constData(), static_cast<std::size_t>(bytes.size())});
        std::map<std::string_view, double> numbers;
        for (const io::fbx::Record &object : file.top["Objects"].children) {
            for (const io::fbx::Record &property : object["Properties70"].children)
                numbers[property.text()] = property.number(4);
        }
        VERIFY_NEAR(numbers.at("FocalLength"), 12, 1e-4);
        VERIFY_NEAR(numbers.at("OuterAngle"), 40, 1e-4);
        VERIFY_NEAR(numbers.at("Intensity"), 200, 1e-3);

        const Scene again = *m_shelf.read(bytes, "shot.fbx");
        const eval::CompiledScene compiled(again, catalog());
        eval::Frame frame;
        frame.evaluate(compiled, 0);
        const auto axes = [&](const char *name) { return frame.world(again.indexOf(NodeId(name))).rotation(); };
        VERIFY_NEAR((axes("eye_camera").col(0) + Vector3::UnitZ()).norm(), 0, 1e-6);
        VERIFY_NEAR((axes("beam_light").col(1) - Vector3::UnitZ()).norm(), 0, 1e-6);
    }

    void whatIsLeftOutOrWrongIsNamed()
    {
        const auto messages = [&](const QByteArray &from, const QByteArray &to) {
            return messagesOf(arm({{from, to}}));
        };
        VERIFY_CONTAINS(messages(R"("Skin" {)", R"("Skin" { SkinningType: "DualQuaternion")"), "dual-quaternion");
        VERIFY_CONTAINS(
            messages("AnimationStack: 30", R"(Geometry: 50, "Geometry::vase", "NurbsSurface" AnimationStack: 30)"),
            "vase: NURBS");
        VERIFY_CONTAINS(
            messages("AnimationStack: 30", R"(Constraint: 50, "Constraint::aim", "Aim" AnimationStack: 30)"),
            "aim: constraints");
        VERIFY_CONTAINS(messages("FBXVersion: 7400", "FBXVersion: 6100"),
                        "version 6.1, and Marey reads version 7; save it again");
        VERIFY_CONTAINS(messages("0,1,2,-4", "0,1,9,-4"), "names point 9, but there are only 4");
        VERIFY_CONTAINS(messages("a: 0,90", "a: 0"), "2 times for 1 values");
        VERIFY_CONTAINS(messages(R"("OO",1,0)", R"("OO",1,3)"), "cycle");
        VERIFY_CONTAINS(messages(R"("",92372316000)", R"("",9237231600000000000)"), "limit");
        VERIFY_CONTAINS(messagesOf(m_shelf.read(armText().first(1000), "cut.fbx")), "cut short");
    }

    void aCutOrCorruptBinaryFileGivesItsOffset()
    {
        const QByteArray whole = m_shelf.bytesOf(*arm(), "whole.fbx");
        // The footer holds nothing.
        for (qsizetype size = 30; size < whole.size() - 200; size += 97) {
            const QString messages = messagesOf(m_shelf.read(whole.first(size), "cut.fbx"));
            VERIFY_CONTAINS(messages, "cut short");
            VERIFY_CONTAINS(messages, "at byte ");
        }
        QByteArray claiming = whole;
        claiming[claiming.indexOf("KeyTimel") + 11] = 0x7f;
        VERIFY_CONTAINS(messagesOf(m_shelf.read(claiming, "vast.fbx")), "cannot hold");
        claiming = whole;
        claiming[claiming.indexOf("KeyTimel") + 30] ^= 0x55;
        VERIFY_CONTAINS(messagesOf(m_shelf.read(claiming, "bad.fbx")), "compressed data is corrupt");
    }

    void whatIsWrittenHasOneUnscaledRootInCentimetres()
    {
        const Scene read = *arm();
        const Scene scene = edit::setValue(read, catalog(), read.node(0).id, "scale", Vec3{3, 3, 3});
        const QByteArray bytes = m_shelf.bytesOf(scene, "out.fbx");
        const io::fbx::File file = io::fbx::parseBinary({bytes.data(), static_cast<std::size_t>(bytes.size())});
        QCOMPARE(file.version, 7400);
        QCOMPARE(std::ranges::count_if(file.top["Connections"].children,
                                       [](const io::fbx::Record &link) { return link.integer(2) == 0; }),
                 1);
        double longest = 0;
        for (const io::fbx::Record &object : file.top["Objects"].children) {
            for (const io::fbx::Record &property : object["Properties70"].children) {
                if (property.text() == "Lcl Scaling")
                    VERIFY_NEAR(property.number(4), 1, 1e-9);
                longest = std::max(longest, property.text() == "Lcl Translation" ? property.number(4) : 0);
            }
        }
        VERIFY_NEAR(longest, 300, 1e-4);
        VERIFY_NEAR(surfaceGap(scene, *m_shelf.read("out.fbx"), 0.5), 0, 1e-5);
    }

    void realFilesAreWhereAnotherReaderHasThem_data()
    {
        REQUIRE_TEST_DATA();
        QTest::addColumn<QString>("name");
        for (const QFileInfo &table : QDir(testDataPath("expected/fbx")).entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(table.baseName())) << table.baseName();
    }

    void realFilesAreWhereAnotherReaderHasThem()
    {
        QFETCH(const QString, name);
        const Result<Scene> read = m_shelf.read(testDataPath("fbx/" + name + ".fbx"));
        VERIFY_OK(read);
        const QStringList rows =
            QString(readFile(testDataPath("expected/fbx/" + name + ".csv"))).trimmed().split('\n').mid(1);
        const auto pointOf = [](const QStringList &cells) {
            return Vector3(cells[3].toDouble(), cells[4].toDouble(), cells[5].toDouble());
        };
        Eigen::AlignedBox3d box;
        for (const QString &row : rows)
            box.extend(pointOf(row.split(',')));
        for (qsizetype at = 0; at < rows.size(); at += 1 + rows.size() / 24) {
            const QStringList cells = rows[at].split(',');
            const Scene scene = read->clips().size() > 1 ? *edit::showNamedClip(*read, cells[0]) : *read;
            const double time = cells[1].toDouble() / scene.timing().fps;
            const double gap = cells[2] == u"*" ? distanceTo(verticesAt(scene, time), pointOf(cells))
                                                : (placeOf(scene, cells[2], time) - pointOf(cells)).norm();
            VERIFY_NEAR(gap, 0, 1e-4 * box.diagonal().norm());
        }
    }

    void realCharactersComeBackTheSame()
    {
        REQUIRE_TEST_DATA();
        for (const char *name :
             {"quaternius_robot_expressive.glb", "vrm0_cryptovoxels.vrm", "ue_names_kenney_zombie.glb"}) {
            const Scene scene = *m_shelf.read(testDataPath(QString("characters/") + name));
            const Scene again = m_shelf.through(scene, "character.fbx");
            QCOMPARE(again.clips().size(), scene.clips().size());
            VERIFY_NEAR(surfaceGap(scene, again, scene.timing().snapped(scene.timing().length / 2)), 0, 1e-4);
        }
    }
};

QTEST_GUILESS_MAIN(FbxTest)

} // namespace fbx_test

#include "FbxTest.moc"
