#include "tests/app/cli/Shell.h"
#include "tests/support/Support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>

namespace retarget_command_test {

using namespace marey::test;

class RetargetCommandTest : public QObject
{
    Q_OBJECT

    Shell m_shell;

    QJsonObject jsonOf(const QString &file) const
    {
        const QByteArray glb = readFile(m_shell.path(file));
        return QJsonDocument::fromJson(glb.mid(20, qFromLittleEndian<quint32>(glb.constData() + 12))).object();
    }

    QString clipsOf(const QString &file) const
    {
        QStringList names;
        for (const QJsonValue clip :
             QJsonDocument::fromJson(m_shell.run("marey info --json " + file).out.toUtf8())["clips"].toArray())
            names << clip["name"].toString();
        return names.join(' ');
    }

private slots:
    void initTestCase()
    {
        const QString line =
            QString("mkdir takes && marey convert '%1' hero.glb && marey convert '%2' takes/walk.bvh && cp "
                    "takes/walk.bvh takes/=stroll.bvh")
                .arg(
                    writeFile(
                        m_shell.path("hero.anim"),
                        R"({"nodes": [{"name": "hero", "type": "character", "source": "walker", "show": {"mannequin": true}}]})"),
                    sourcePath("resources/examples/walker.anim"));
        QCOMPARE(m_shell.run(line).status, 0);
    }

    void aFolderBecomesASetAndNothingElseChanges()
    {
        const Shell::Outcome made =
            m_shell.run("marey retarget takes set.glb --onto hero.glb --loop --root ground --report report.csv");
        QVERIFY2(made.status == 0, qPrintable(made.errors));
        QCOMPARE(clipsOf("set.glb"), "animation =stroll-loop walk-loop");
        const QJsonObject before = jsonOf("hero.glb");
        const QJsonObject after = jsonOf("set.glb");
        for (const char *list : {"meshes", "materials"})
            QCOMPARE(after[list], before[list]);
        QCOMPARE(after["animations"][0], before["animations"][0]);
        QCOMPARE(after["nodes"].toArray().size(), before["nodes"].toArray().size() + 1);
        QCOMPARE(after["nodes"].toArray().last()[u"name"], "root");
        QCOMPARE(after["skins"][0]["joints"].toArray(), before["skins"][0]["joints"].toArray()
                                                            << before["nodes"].toArray().size());

        const QList<QByteArray> rows = readFile(m_shell.path("report.csv")).trimmed().split('\n');
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0], "file,status,clip,frames,fps,contacts,drift_mm,depth_mm,limb_error_deg,speed_m_s,error");
        const QList<QByteArray> cells = rows[1].split(',');
        QCOMPARE(cells[2], "'=stroll-loop");
        VERIFY_NEAR(cells[6].toDouble(), 0, 2);
        // The example's walker goes round 12.3 m in 10 s.
        VERIFY_NEAR(cells[9].toDouble(), 1.23, 0.25);
    }

    void aBadFileIsNamedAndTheRestGoOn()
    {
        const Shell::Outcome made = m_shell.run(
            "echo nonsense > bad.bvh; marey retarget bad.bvh takes/walk.bvh some.glb --onto hero.glb --report -");
        QCOMPARE(made.status, 1);
        VERIFY_CONTAINS(made.out, "bad.bvh,failed");
        QCOMPARE(clipsOf("some.glb"), "animation walk");
    }

    void aFormatOfOneMotionTakesOne()
    {
        const Shell::Outcome refused = m_shell.run("marey retarget takes one.bvh --onto hero.glb");
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.errors, "holds one motion");
        QCOMPARE(m_shell.run("marey retarget takes each/ --to vrma --onto hero.glb --fps 15 --frames 0:29").status, 0);
        QCOMPARE(clipsOf("each/walk.vrma"), "walk");
        VERIFY_CONTAINS(m_shell.run("marey positions each/walk.vrma - | wc -l").out, "31");
    }

    void aMapCorrectsAPart()
    {
        writeFile(m_shell.path("map.json"), "\xEF\xBB\xBF{\"Left_Hand\": \"LeftForeArm\",\r\n \"left forearm\": null}");
        VERIFY_CONTAINS(m_shell.run("marey retarget takes/walk.bvh mapped.anim --onto hero.glb --map map.json").errors,
                        "no elbows");
        VERIFY_CONTAINS(m_shell.run("marey info --json mapped.anim").out, R"("left hand": "LeftForeArm")");
    }

    void mistakesAreNamed_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("marey retarget takes out.glb") << 2 << "needs --onto";
        QTest::newRow("marey retarget takes out.glb --onto hero.glb --root floor") << 2 << "hips, ground or none";
        QTest::newRow("marey retarget takes out/ --onto hero.glb") << 2 << "give --to";
        QTest::newRow("marey retarget takes hero.glb --onto hero.glb --force") << 1 << "would replace the input";
        QTest::newRow("marey retarget takes out.glb --onto hero.glb --report hero.glb") << 2 << "--report";
        QTest::newRow("marey retarget takes/walk.bvh out.glb --onto hero.glb --clip run")
            << 1 << "no character has a clip";
        QTest::newRow(
            R"(echo '{"left knee": "shin"}' > m.json; marey retarget takes out.glb --onto hero.glb --map m.json)")
            << 1 << "m.json: left knee:";
        QTest::newRow(
            R"(echo '{"tail": "Hips"}' > m.json; marey retarget takes out.glb --onto hero.glb --source-map m.json)")
            << 1 << "no body part";
        QTest::newRow(R"(echo '{"hips": null}' > m.json; marey retarget takes out.glb --onto hero.glb --map m.json)")
            << 1 << "no joint is known to be the hips";
    }

    void mistakesAreNamed()
    {
        QFETCH(const int, status);
        QFETCH(const QString, message);
        const Shell::Outcome outcome = m_shell.run(QTest::currentDataTag());
        QCOMPARE(outcome.status, status);
        VERIFY_CONTAINS(outcome.errors, message);
        QVERIFY(!m_shell.files().contains("out.glb"));
    }
};

QTEST_GUILESS_MAIN(RetargetCommandTest)

} // namespace retarget_command_test

#include "RetargetCommandTest.moc"
