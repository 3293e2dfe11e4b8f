#include "tests/app/cli/Shell.h"
#include "tests/support/Humans.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <sys/inotify.h>
#include <unistd.h>

namespace slips_test {

using namespace marey;
using namespace marey::test;

namespace {

QByteArray skeletonOfLength(int length)
{
    return ":root\n order TX TY TZ RX RY RZ\n:bonedata\nbegin\n name arm\n direction 0 1 0\n length " +
           QByteArray::number(length) + "\n axis 0 0 0 XYZ\n dof rx\nend\n:hierarchy\nbegin\n root arm\nend\n";
}

const QByteArray armMotion = "1\nroot 0 0 0 0 0 0\narm 0\n2\nroot 0 0 0 0 0 0\narm 1\n";

/// Counts how often any process opens a folder, as it must to list it.
class ListingCounter
{
public:
    explicit ListingCounter(const QString &folder) : m_events(inotify_init1(IN_NONBLOCK | IN_CLOEXEC))
    {
        // The system merges like events that follow each other, so the closings are watched too.
        inotify_add_watch(m_events, QFile::encodeName(folder), IN_OPEN | IN_CLOSE_NOWRITE);
    }
    ~ListingCounter() { close(m_events); }
    Q_DISABLE_COPY_MOVE(ListingCounter)

    int count() const
    {
        int listings = 0;
        alignas(inotify_event) std::array<char, 4096> bytes{};
        for (ssize_t size = 0; (size = read(m_events, bytes.data(), bytes.size())) > 0;) {
            for (std::size_t at = 0; std::cmp_less(at, size);) {
                const auto *event = reinterpret_cast<const inotify_event *>(&bytes[at]);
                listings += event->len == 0 && (event->mask & IN_OPEN) != 0 ? 1 : 0;
                at += sizeof(inotify_event) + event->len;
            }
        }
        return listings;
    }

private:
    int m_events;
};

} // namespace

/// The real program, when a name on its command line or in a file is not what the user had in mind.
class SlipsTest : public QObject
{
    Q_OBJECT

    std::optional<Shell> m_shell;
    Shell::Outcome m_last;

    int run(const QString &line)
    {
        m_last = m_shell->run(line);
        return m_last.status;
    }

    void put(const QString &name, const QByteArray &bytes) const
    {
        QDir().mkpath(QFileInfo(m_shell->path(name)).path());
        writeFile(m_shell->path(name), bytes);
    }

    QByteArray contents(const QString &name) const { return readFile(m_shell->path(name)); }

    /// A walk that is long enough to loop.
    bool putCycle(const QString &name)
    {
        put("walker.anim", R"({"nodes": [{"name": "w", "type": "character", "source": "walker"}]})");
        return run("marey walk walker.anim " + name + " --path way.csv") == 0;
    }

private slots:
    void init()
    {
        m_shell.emplace();
        put("takes/a.bvh", Human().bvh());
        put("takes/b.bvh", Human{.action = Human::Sits}.bvh());
        put("way.csv", "time,x,z\n0,0,0\n4,0,5\n");
    }

    void theSecondOfTwoTakesIsKept_data()
    {
        QTest::addColumn<QString>("command");
        for (const char *command : {"convert", "fix", "reduce", "loop", "walk --path way.csv"})
            QTest::newRow(command) << QString("marey ") + command;
    }

    void theSecondOfTwoTakesIsKept()
    {
        QFETCH(const QString, command);
        QVERIFY(putCycle("takes/a.bvh"));
        const QByteArray first = contents("takes/a.bvh");
        const QByteArray second = contents("takes/b.bvh");
        QCOMPARE(run(command + " takes/*.bvh"), 1);
        VERIFY_CONTAINS(m_last.errors, "marey: takes/b.bvh: a different file");
        VERIFY_CONTAINS(m_last.errors, "--force");
        QCOMPARE(contents("takes/b.bvh"), second);

        QCOMPARE(run(command + " takes/*.bvh --force"), 0);
        QVERIFY(contents("takes/b.bvh") != second);
        // Now it holds just what would be written.
        QCOMPARE(run(command + " takes/*.bvh"), 0);
        QCOMPARE(run(command + " takes/a.bvh takes/a.bvh --force"), 1);
        QCOMPARE(run(command + " takes takes --to bvh --force"), 1);
        QCOMPARE(contents("takes/a.bvh"), first);
    }

    void theTakeOfASkeletonIsKept()
    {
        put("08/08.asf", skeletonOfLength(1));
        put("08/08_01.amc", armMotion);
        QCOMPARE(run("marey convert 08/*"), 1);
        VERIFY_CONTAINS(m_last.errors, "--force");
        QCOMPARE(contents("08/08_01.amc"), armMotion);
    }

    void aTakeIsKeptHoweverItIsReached()
    {
        QCOMPARE(run("cp takes/b.bvh takes/C.BVH; ln -s takes same; mkdir out store; ln -s ../takes/b.bvh out/b.glb; "
                     "ln -s ../takes/a.bvh out/a.bvh; cp takes/b.bvh store/d; ln -s ../store/d takes/d.bvh"),
                 0);
        const QByteArray before = contents("takes/b.bvh");
        for (const char *operands :
             {"takes/a.bvh takes/C.BVH", "takes/a.bvh same/b.bvh", "takes/a.bvh $PWD/out/../takes/b.bvh",
              "takes/a.bvh out/b.glb", "out/a.bvh takes/b.bvh", "takes/a.bvh takes/d.bvh"}) {
            QVERIFY2(run(QString("marey convert ") + operands) == 1, operands);
            VERIFY_CONTAINS(m_last.errors, "--force");
        }
        for (const char *name : {"takes/b.bvh", "takes/C.BVH", "store/d"})
            QCOMPARE(contents(name), before);
    }

    void aBatchKeepsWhatLiesBesideItsInputs()
    {
        put("takes/08.asf", skeletonOfLength(1));
        for (const char *name : {"takes/08_01.amc", "takes/08_02.amc", "more/08_03.amc"})
            put(name, armMotion);
        for (const char *name : {"takes/08_01.bvh", "takes/08_03.bvh"})
            put(name, "unrelated");
        const QString line = "marey convert takes/*.amc more/*.amc takes/ --to bvh --skeleton takes/08.asf";
        QCOMPARE(run(line), 1);
        VERIFY_CONTAINS(m_last.errors, "converted 1 of 3 files");
        QCOMPARE(contents("takes/08_01.bvh"), "unrelated");
        QCOMPARE(contents("takes/08_03.bvh"), "unrelated");
        QCOMPARE(run(line + " --force"), 0);
        QVERIFY(contents("takes/08_01.bvh").startsWith("HIERARCHY"));
        QCOMPARE(run(line), 0);
    }

    void otherOutputsAreReplacedAsEver()
    {
        QCOMPARE(run("touch takes/empty.bvh; marey convert takes/a.bvh takes/empty.bvh"), 0);
        for (const QString line :
             {"convert takes out/ --to bvh", "fix takes out/ --to bvh --report out/r.csv", "fix takes/a.bvh a.bvh",
              "convert takes/a.bvh takes/a.glb", "positions takes/a.bvh takes/a.csv",
              "fix takes/?.bvh out/ --to bvh --report takes/r.csv"}) {
            QVERIFY2(run("marey " + line) == 0 && run("marey " + line + " --fps 10") == 0, qPrintable(m_last.errors));
        }
    }

    void aTableIsKeptToo()
    {
        const QByteArray second = "time,b.scale.x\n0,2\n";
        put("tables/a.csv", "time,a.scale.x\n0,1\n");
        for (const QString line : {"curves tables/*.csv", "positions tables/*.csv", "particles tables/*.csv --at 0",
                                   "check --report tables/b.csv tables/a.csv"}) {
            put("tables/b.csv", second);
            QCOMPARE(run("marey " + line), 1);
            QCOMPARE(contents("tables/b.csv"), second);
            QCOMPARE(run("marey " + line + " --force"), 0);
            QVERIFY(contents("tables/b.csv") != second);
            QCOMPARE(run("marey " + line), 0);
        }
        QCOMPARE(run("marey curves tables/a.csv tables/a.csv --force"), 2);
        QCOMPARE(run("marey curves takes/*.bvh --force"), 2);
    }

    void aRefusedReportStopsTheWorkFirst()
    {
        put("takes/notes.csv", "notes");
        QCOMPARE(run("marey fix takes out/ --to bvh --report takes/notes.csv"), 1);
        QCOMPARE(contents("takes/notes.csv"), "notes");
        QVERIFY(!QFile::exists(m_shell->path("out")));
    }

    void noLinkLeadsToAnInput()
    {
        const QByteArray take = contents("takes/a.bvh");
        const QByteArray way = contents("way.csv");
        QCOMPARE(run("for name in r.csv p.png s_01.png v.mp4; do ln -s takes/a.bvh $name; done; ln -s way.csv w.bvh"),
                 0);
        for (const QString line :
             {"check takes --report r.csv", "render takes/a.bvh p.png --size 8x8",
              "render takes/a.bvh s_##.png --size 8x8 --frames 0:1", "render takes/a.bvh v.mp4 --size 8x8 --frames 0:1",
              "walk takes/a.bvh w.bvh --path way.csv"}) {
            QVERIFY2(run("marey " + line + " --force") > 0, qPrintable(line));
            VERIFY_CONTAINS(m_last.errors, "would replace the input");
        }
        QCOMPARE(run("marey render takes/b.bvh s_##.png --size 8x8 --frames 0:1"), 1);
        QCOMPARE(contents("takes/a.bvh"), take);
        QCOMPARE(contents("way.csv"), way);
    }

    void aSeriesFollowsLinks()
    {
        put("store/old.png", "old");
        QCOMPARE(run("chmod 600 store/old.png; mkdir shots; ln -s ../store/old.png shots/s0.png; "
                     "ln -s ../store/new.png shots/s1.png; ln -s s3.png shots/s3.png"),
                 0);
        QCOMPARE(run("marey render takes/a.bvh shots/s#.png --size 8x6 --frames 0:3"), 1);
        VERIFY_CONTAINS(m_last.errors, "shots/s3.png: cannot be written");
        QCOMPARE(contents("store/old.png"), "old");
        QCOMPARE(run("marey render takes/a.bvh shots/s#.png --size 8x6 --frames 0:2"), 0);
        for (const char *name : {"store/old.png", "store/new.png", "shots/s2.png"})
            QCOMPARE(QImage(m_shell->path(name)).size(), QSize(8, 6));
        QCOMPARE(run("test -L shots/s0.png -a -L shots/s1.png && stat -c %a store/old.png && ls -A store"), 0);
        QCOMPARE(m_last.out, "600\nnew.png\nold.png\n");
    }

    void writingATakeLeavesTheOthersTheirSkeleton()
    {
        put("actor.asf", skeletonOfLength(1));
        put("run.amc", armMotion);
        put("walk_01.amc", armMotion);
        put("other/walk.asf", skeletonOfLength(2));
        put("other/walk.amc", armMotion);
        const auto positions = [&](const QString &take) {
            return m_shell->run("marey positions " + take + " - | tail -1").out;
        };
        const QString before = positions("run.amc");
        QVERIFY(!before.isEmpty() && before != positions("other/walk.amc"));
        for (const char *line : {"marey convert other . --to amc", "marey fix run.amc clean.amc"}) {
            QCOMPARE(run(line), 0);
            QCOMPARE(positions("run.amc"), before);
            QCOMPARE(positions("walk_01.amc"), before);
        }
        QCOMPARE(positions("clean.amc"), before);
        QCOMPARE(positions("walk.amc"), positions("other/walk.amc"));
    }

    void aTakeWrittenThroughALinkHasItsSkeletonAtBothEnds()
    {
        put("store/08.asf", skeletonOfLength(1));
        put("store/08_01.amc", armMotion);
        put("other/09.asf", skeletonOfLength(2));
        put("other/09.amc", armMotion);
        QCOMPARE(run("ln -s store/08_01.amc link.amc; marey convert other/09.amc link.amc"), 0);
        const auto positions = [&](const QString &take) {
            return m_shell->run("marey positions " + take + " - | tail -1").out;
        };
        QVERIFY(!positions("other/09.amc").isEmpty());
        QCOMPARE(positions("link.amc"), positions("other/09.amc"));
        QCOMPARE(positions("store/08_01.amc"), positions("other/09.amc"));
    }

    void forceReplacesOnlyASkeletonThatNothingElseNeeds()
    {
        put("a.asf", skeletonOfLength(1));
        put("a.amc", armMotion);
        put("out/b.asf", skeletonOfLength(2));
        put("out/b_01.amc", armMotion);
        QCOMPARE(run("marey convert a.amc out/b.amc --force"), 1);
        VERIFY_CONTAINS(m_last.errors, "b_01.amc needs");
        QCOMPARE(run("rm out/b_01.amc; marey convert a.amc out/b.amc"), 1);
        QCOMPARE(run("marey convert a.amc out/b.amc --skeleton out/b.asf --unit cm --force"), 1);
        QCOMPARE(contents("out/b.asf"), skeletonOfLength(2));
        QCOMPARE(run("marey convert a.amc out/b.amc --force"), 0);
        VERIFY_CONTAINS(contents("out/b.asf"), "    length 1\n");
    }

    void aFolderIsNotListedForEachTake()
    {
        const auto listings = [&](int takes) {
            const QString in = QString("in%1").arg(takes);
            put(in + "/actor.asf", skeletonOfLength(1));
            put(in + "/out/notes", "notes");
            for (int take = 0; take < takes; ++take)
                put(QString("%1/actor_%2.amc").arg(in).arg(take), armMotion);
            const ListingCounter read(m_shell->path(in));
            const ListingCounter written(m_shell->path(in + "/out"));
            run(QString("marey fix %1 %1/out --to amc --report report.csv").arg(in));
            return std::pair(read.count(), written.count());
        };
        const std::pair<int, int> few = listings(2);
        QVERIFY(few.first > 0 && few.second > 0);
        QCOMPARE(listings(20), few);
        VERIFY_CONTAINS(m_last.errors, "fixed 20 of 20");
    }

    void controlCodesAreSpelledOutForPeople()
    {
        const QString codes = QString("\x1b[2J\a\x7f") + QChar(0x9b) + QChar(0x202e) + QChar(0xe9);
        const QString name = "odd/" + codes + "\nfake";
        QVERIFY(putCycle("walk.bvh"));
        put(name + ".bvh", contents("walk.bvh").replace("JOINT ", "JOINT " + codes.toUtf8()));
        put(name + "-broken.bvh", "HIERARCHY");

        const QRegularExpression raw(R"([\x00-\x09\x0b-\x1f\x7f-\x9f\x{202e}])");
        for (const QString line :
             {"info odd/*fake.bvh", "check odd --floor 1", "convert odd out --to glb", "loop odd out --to bvh",
              "reduce odd/*fake.bvh a.anim", "info --unit odd/*fake.bvh x", "--unit odd/*fake.bvh"}) {
            run("marey " + line);
            const QString shown = m_last.out + m_last.errors;
            QVERIFY2(!shown.contains(raw) && !shown.contains("\nfake"), qPrintable(line));
            VERIFY_CONTAINS(shown, R"(\u001b[2J\u0007\u007f\u009b\u202e)" + codes.right(1));
        }

        QCOMPARE(run("marey positions odd/*fake.bvh - --frames 0:0"), 0);
        VERIFY_CONTAINS(m_last.out, codes);
        QCOMPARE(run("marey info odd/*fake.bvh --json"), 0);
        const QJsonDocument piped = QJsonDocument::fromJson(m_last.out.toUtf8());
        VERIFY_CONTAINS(piped["clips"][0]["name"].toString(), codes);

        // `script` gives the command a terminal, which ends each line with a carriage return.
        for (const QString line : {"positions odd/*fake.bvh - --frames 0:0",
                                   "positions odd/*fake.bvh /dev/tty --frames 0:0", "info odd/*fake.bvh --json"}) {
            QCOMPARE(run("script -qec 'marey " + line + " 2>errors' typescript </dev/null"), 0);
            QVERIFY2(!m_last.out.remove('\r').contains(raw), qPrintable(line));
            VERIFY_CONTAINS(m_last.out, R"(\u009b\u202e)" + codes.right(1));
        }
        QCOMPARE(QJsonDocument::fromJson(m_last.out.toUtf8()), piped);
    }
};

QTEST_GUILESS_MAIN(SlipsTest)

} // namespace slips_test

#include "SlipsTest.moc"
