// tests/data/version-1.anim stands for the files that users have. Add to it what the format gains, but never change
// what is there, or what it is expected to mean.
#include "model/eval/Frame.h"
#include "model/io/Files.h"
#include "model/scene/Contacts.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <set>

namespace versions_test {

using namespace marey;
using namespace marey::scene;
using namespace marey::test;
using kinematics::Vector3;

namespace {

QString fixture()
{
    return sourcePath("tests/data/version-1.anim");
}

Result<Scene> open(const QString &path)
{
    Progress progress;
    return io::readScene(path, catalog(), {}, progress);
}

Result<> save(const Scene &scene, const QString &path)
{
    Progress progress;
    return io::writeScene(scene, catalog(), path, progress);
}

Vector3 position(const Scene &scene, const QString &node, double time)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    frame.evaluate(compiled, time);
    return frame.world(scene.indexOf(NodeId(node))).translation();
}

/// The places in `given` whose values are not in `kept`.
QStringList lost(const QJsonValue &given, const QJsonValue &kept, const QString &place = {})
{
    QStringList places;
    if (given.isObject()) {
        for (const QString &key : given.toObject().keys())
            places << lost(given[key], kept[key], place + '.' + key);
    } else if (given.isArray()) {
        for (qsizetype i = 0; i < given.toArray().size(); ++i)
            places << lost(given[i], kept[i], place + '.' + QString::number(i));
    } else if (given != kept) {
        places << place;
    }
    return places;
}

} // namespace

class VersionsTest : public QObject
{
    Q_OBJECT

private slots:
    void version1UsesAllThatTheCatalogHas()
    {
        const Result<Scene> scene = open(fixture());
        VERIFY_OK(scene);
        const Result<Scene> model = open(sourcePath("tests/data/version-1-model.anim"));
        VERIFY_OK(model);
        QVERIFY(model.warnings().empty());
        std::vector<NodePtr> nodes = scene->nodes();
        std::ranges::copy(model->nodes(), std::back_inserter(nodes));
        const Result<Scene> retargeted = open(sourcePath("tests/data/version-1-retarget.anim"));
        VERIFY_OK(retargeted);
        QCOMPARE(motionSourceOf(*retargeted->find(NodeId("double"))), NodeId("lead"));
        std::ranges::copy(retargeted->nodes(), std::back_inserter(nodes));
        std::ranges::copy(open(sourcePath("tests/data/version-1-shot.anim"))->nodes(), std::back_inserter(nodes));
        std::set<QString> used;
        for (const NodePtr &node : nodes) {
            used.insert(node->type);
            for (const auto &[key, value] : node->values)
                used.insert({node->type + '.' + key, "any." + key});
            for (const auto &[channel, curve] : node->curves)
                used.insert("curve " + curve->type);
        }
        QStringList wanted;
        for (const NodeKind &kind : catalog().kinds()) {
            wanted << kind.type();
            for (const PropertySpec &spec : kind.properties())
                wanted << (catalog().kind({}).property(spec.key) ? "any" : kind.type()) + '.' + spec.key;
        }
        for (const CurveType &type : catalog().curveTypes())
            wanted << "curve " + type.info.id;
        wanted.removeIf([&](const QString &name) { return used.contains(name); });
        QVERIFY2(wanted.isEmpty(), qPrintable("The fixture lacks " + wanted.join(", ")));
    }

    /// Release 0.1 saved each scene, and wrote the table beside it with `positions`.
    void version1CapturesKeepTheirPoses_data()
    {
        QTest::addColumn<QString>("stem");
        QTest::addColumn<double>("tolerance");
        QTest::addColumn<QString>("joints");
        const QString folder = sourcePath("tests/data/version-1/");
        // That release went between samples on chords, and not on arcs.
        for (const char *name : {"offsets", "reduced", "contacts"})
            QTest::newRow(name) << folder + name << 1e-4 << ".";
        // Fades and walks are worked out, and each release does so as well as it can. A fade is the same step, and a
        // walk goes the same way with other strides.
        QTest::newRow("sequence") << folder + "sequence" << 0.15 << ".";
        QTest::newRow("walk") << folder + "walk" << 0.15 << "Hips|Spine|Neck|Head|Shoulder|UpLeg";
    }

    void version1CapturesKeepTheirPoses()
    {
        QFETCH(const QString, stem);
        QFETCH(const double, tolerance);
        QFETCH(const QString, joints);
        const Result<Scene> scene = open(stem + ".anim");
        VERIFY_OK(scene);
        QVERIFY(scene.warnings().empty());
        const eval::CompiledScene compiled(*scene, catalog());
        eval::Frame frame;
        const QStringList rows = QString(readFile(stem + ".csv")).split('\n', Qt::SkipEmptyParts);
        const QStringList header = rows.front().split(',');
        int compared = 0;
        for (const QString &row : rows.mid(1)) {
            const QStringList cells = row.split(',');
            frame.evaluate(compiled, cells[1].toDouble());
            for (int column = 2; column < header.size(); column += 3) {
                const int node = scene->indexOf(NodeId(header[column].chopped(2)));
                if (node == Scene::noNode || !header[column].contains(QRegularExpression(joints)))
                    continue;
                const Vector3 was(cells[column].toDouble(), cells[column + 1].toDouble(), cells[column + 2].toDouble());
                VERIFY_NEAR((frame.world(node).translation() - was).norm(), 0, tolerance);
                ++compared;
            }
        }
        QVERIFY(compared > 100);
    }

    void version1OpensWholeAndSavesTheSame()
    {
        const Result<Scene> scene = open(fixture());
        VERIFY_OK(scene);
        for (const Diagnostic &warning : scene.warnings())
            QFAIL(qPrintable(warning.toString()));

        const QTemporaryDir folder;
        QVERIFY(save(*scene, folder.filePath("once.anim")));
        const Result<Scene> again = open(folder.filePath("once.anim"));
        QVERIFY(again && *again == *scene && save(*again, folder.filePath("twice.anim")));
        QCOMPARE(readFile(folder.filePath("twice.anim")), readFile(folder.filePath("once.anim")));

        const auto json = [](const QString &path) { return QJsonDocument::fromJson(readFile(path)).object(); };
        QVERIFY(!json(fixture()).isEmpty());
        // What the character said of its clip has moved there, as the next test shows.
        const QRegularExpression moved(R"(^\.nodes\.28\.(cycle|contacts|strips\.1\.clip))");
        QStringList places = lost(json(fixture()), json(folder.filePath("once.anim")));
        places.removeIf([&](const QString &place) { return place.contains(moved); });
        QCOMPARE(places.join(' '), "");
    }

    void aCharactersCycleAndContactsMoveIntoItsClips()
    {
        const Result<Scene> scene = open(fixture());
        VERIFY_OK(scene);
        const int capture = scene->indexOf(NodeId("capture"));
        const std::vector<Strip> &strips = scene->node(capture).strips;
        QVERIFY(scene->clip(strips[0].clip)->cycle == (Interval{0.5, 3}));
        QVERIFY(scene->clip(strips[1].clip)->tracks == scene->clip(strips[0].clip)->tracks);
        QVERIFY(*contactsOf(*scene, capture) == (std::vector<Contact>{{0, 0, 0.65}, {1, 0.55, 1.2}, {0, 1.1, 1.75}}));
    }

    void version1MeansWhatItMeant()
    {
        const Result<Scene> scene = open(fixture());
        VERIFY_OK(scene);
        // At 2 s, worked out by hand from the definitions in the manual.
        const std::map<QString, Vector3> expected{
            {"step", {0, 2, 0}},     {"offset", {0, 4, 0}},    {"cycle", {0, 1, 0}},           {"wrap", {0, 1, 0}},
            {"muted", {0, 7, 0}},    {"hermite", {0, 2, 0}},   {"catmull-rom", {0, 3.125, 0}}, {"bezier", {0, 3, 0}},
            {"b-spline", {0, 4, 0}}, {"c2", {0, 0.6875, 0}},   {"expression", {0, 5, 0}},      {"ring", {1, 2, 5}},
            {"piston", {0, 1.5, 0}}, {"hand", {-2, 2, 0}},     {"elbow", {-2, 1, 0}},          {"cart", {3, 1, 0}},
            {"rider", {1.5, 0, 0}},  {"pelvis", {0.75, 1, 0}},
        };
        for (const auto &[node, place] : expected) {
            const Vector3 found = position(*scene, node, 2);
            QVERIFY2((found - place).norm() < 1e-6,
                     qPrintable(QString("%1 is at %2, %3, %4").arg(node).arg(found.x()).arg(found.y()).arg(found.z())));
        }
        // A gait may be refined, but the walker stays over its path.
        const Vector3 hips = position(*scene, "Hips", 2);
        QVERIFY(std::hypot(hips.x() - 2, hips.z()) < 0.15 && hips.y() > 0.6 && hips.y() < 1);
    }

    void aShotMeansWhatItMeant()
    {
        const QString path = sourcePath("tests/data/version-1-shot.anim");
        const Result<Scene> scene = open(path);
        VERIFY_OK(scene);
        QVERIFY(scene.warnings().empty());
        // At 2 s, by hand. The turner is halfway through -60 degrees, and the knee is the apex of two 3-4-5 triangles.
        const std::map<QString, Vector3> expected{{"blocked", {0, 1, 0}},   {"turned", {std::sqrt(3), -1, 0}},
                                                  {"carried", {1, 1, 1.5}}, {"pupil", {1, 2, 6}},
                                                  {"knee", {0.8, 1.4, 0}},  {"toe", {1, 0.8, 0}}};
        for (const auto &[node, place] : expected)
            QVERIFY2((position(*scene, node, 2) - place).norm() < 1e-6, qPrintable(node));
        // The middle of a Bezier piece is 1/8 of each end and 3/8 of each handle.
        VERIFY_NEAR(position(*scene, "weighted", 0.25 + 2 * (3 + 3 * 0.75 + 1) / 8).y(), 4, 1e-9);

        const QTemporaryDir folder;
        QVERIFY(save(*scene, folder.filePath("saved.anim")));
        QVERIFY(*open(folder.filePath("saved.anim")) == *scene);
        const auto json = [](const QString &file) { return QJsonDocument::fromJson(readFile(file)).object(); };
        QCOMPARE(lost(json(path), json(folder.filePath("saved.anim"))).join(' '), "");
    }

    /// A released file could have any member of its own.
    void membersOfAnotherFormAreKept()
    {
        const QTemporaryDir folder;
        const QByteArray text = R"({"format": "marey", "markers": {"a": 1}, "poses": 7, "sound": "boom.wav"})";
        const Result<Scene> scene = open(writeFile(folder.filePath("own.anim"), text));
        VERIFY_OK(scene);
        QVERIFY(scene->annotations() == Annotations() && !scene.warnings().empty());
        QVERIFY(save(scene->withAnnotations({{{1, "new"}}}), folder.filePath("saved.anim")));
        const Result<Scene> saved = open(folder.filePath("saved.anim"));
        QCOMPARE(saved->extra().keys().join(' '), "markers.unused poses sound");
        QCOMPARE(saved->annotations().markers.size(), 1);
    }

    void aDocumentHoldsItsCaptures()
    {
        const QTemporaryDir home;
        const QTemporaryDir away;
        const QString take =
            writeFile(home.filePath("take.bvh"),
                      "HIERARCHY\nROOT hip\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                      "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 3\nFrame Time: 0.5\n"
                      "0 1 0\n2 1 0\n2 1 3\n");
        Progress progress;
        const Result<Scene> captured = io::readScene(take, catalog(), {.unit = 1, .up = UpAxis::Y}, progress);
        VERIFY_OK(captured);
        QVERIFY(save(*captured, home.filePath("scene.anim")));
        QVERIFY(QFile::rename(home.filePath("scene.anim"), away.filePath("scene.anim")) && QFile::remove(take));

        const Result<Scene> opened = open(away.filePath("scene.anim"));
        VERIFY_OK(opened);
        QVERIFY(opened.warnings().empty() && *opened == *captured);
        QVERIFY((position(*opened, "hip", 1) - Vector3(2, 1, 3)).norm() < 1e-9);
        QVERIFY(!readFile(away.filePath("scene.anim")).contains(home.path().toUtf8()));
    }
};

QTEST_GUILESS_MAIN(VersionsTest)

} // namespace versions_test

#include "VersionsTest.moc"
