#include "tests/app/cli/Shell.h"
#include "tests/support/Support.h"

#include <QDir>
#include <QRegularExpression>

#include <numbers>

namespace manual_test {

using namespace marey;
using namespace marey::test;

namespace {

struct Block {
    /// "commands.md:24".
    QString place;
    QString text;
};

QFileInfoList pages()
{
    return QDir(sourcePath("docs")).entryInfoList({"*.md"}) << QFileInfo(sourcePath("README.md"));
}

/// The fenced blocks of the README and the manual whose language matches.
std::vector<Block> blocksIn(const QString &languages)
{
    const QRegularExpression fenced("^ *```(?:" + languages + ")\n(.*?)^ *```",
                                    QRegularExpression::MultilineOption |
                                        QRegularExpression::DotMatchesEverythingOption);
    std::vector<Block> blocks;
    for (const QFileInfo &page : pages()) {
        const QString text = readFile(page.filePath());
        for (const QRegularExpressionMatch &match : fenced.globalMatch(text)) {
            const qsizetype line = text.first(match.capturedStart()).count('\n') + 1;
            blocks.push_back({page.fileName() + ':' + QString::number(line), match.captured(1)});
        }
    }
    return blocks;
}

/// What follows "marey" in each line that runs it, wherever the page has it installed, without any comment.
QStringList argumentsIn(QString block)
{
    static const QRegularExpression line(R"(^ *(?:\$ )?(?:\w+=\S+ )*(?:\S*/)?marey(| .*?)(?: +#.*)?$)",
                                         QRegularExpression::MultilineOption);
    QStringList found;
    for (const QRegularExpressionMatch &match : line.globalMatch(block.remove("\\\n")))
        found << match.captured(1).trimmed();
    return found;
}

/// Two legs with CMU's names, which walk along Z for 2.5 s. The skeleton goes beside the motion.
void writeAcclaimWalk(const QString &path)
{
    QString skeleton = ":version 1.10\n:units\n length 1\n angle deg\n"
                       ":root\n order TX TY TZ RX RY RZ\n axis XYZ\n position 0 0 0\n orientation 0 0 0\n:bonedata\n";
    const QString bone = " begin\n  name %1\n  direction %2\n  length %3\n  axis 0 0 0 XYZ\n  dof rx ry rz\n end\n";
    QString hierarchy = ":hierarchy\n begin\n";
    for (const QString side : {"l", "r"}) {
        skeleton += bone.arg(side + "hipjoint", side == "l" ? "1 0 0" : "-1 0 0", "4") +
                    bone.arg(side + "femur", "0 -1 0", "17") + bone.arg(side + "tibia", "0 -1 0", "17") +
                    bone.arg(side + "foot", "0 -0.6 0.8", "5") + bone.arg(side + "toes", "0 0 1", "2");
        hierarchy +=
            QString(" root %1hipjoint\n %1hipjoint %1femur\n %1femur %1tibia\n %1tibia %1foot\n %1foot %1toes\n")
                .arg(side);
    }
    writeFile(path.chopped(3) + "asf", (skeleton + hierarchy + " end\n").toUtf8());

    QString motion = ":FULLY-SPECIFIED\n:DEGREES\n";
    for (int frame = 0; frame <= 300; ++frame) {
        motion += QString("%1\nroot 0 36.5 %2 0 0 0\n").arg(frame + 1).arg(frame * 0.4);
        for (const QString side : {"l", "r"}) {
            const double phase = std::numbers::pi * (frame / 60.0 + (side == "l" ? 0 : 1));
            const double lift = 25 * std::max(0.0, -std::cos(phase));
            const double swing = 15 * std::sin(phase);
            motion += QString("%1hipjoint 0 0 0\n%1femur %2 0 0\n%1tibia %3 0 0\n%1foot %4 0 0\n%1toes 0 0 0\n")
                          .arg(side)
                          .arg(swing - lift)
                          .arg(2 * lift)
                          .arg(-swing - lift);
        }
    }
    writeFile(path, motion.toUtf8());
}

/// Makes something of ours stand for a file or a folder that a page names, unless an earlier line has made it.
void standIn(const Shell &shell, QString name, const QString &camera)
{
    if (name.isEmpty())
        return;
    const QString path = shell.path(name.replace('*', "any"));
    const QFileInfo file(path);
    if (file.exists())
        return;
    QDir().mkpath(file.path());
    if (QFileInfo(sourcePath(name)).isFile())
        writeFile(path, readFile(sourcePath(name)));
    else if (file.suffix() == "amc" || file.suffix() == "asf")
        writeAcclaimWalk(path.chopped(3) + "amc");
    else if (file.suffix() == "npy")
        writeFile(path, readFile(sourcePath("tests/fuzz/seeds/numpy/joints.npy")));
    else if (QStringList{"bvh", "fbx", "glb"}.contains(file.suffix()))
        shell.run(QString("marey convert '%1' '%2'").arg(sourcePath("resources/examples/walker.anim"), path));
    else if (file.suffix() == "anim")
        writeFile(path, readFile(sourcePath("resources/examples/waving-figure.anim"))
                            .replace("\"name\": \"camera", "\"name\": \"" + camera.toUtf8()));
    else if (file.suffix() == "csv")
        writeFile(path, "time,x,z\n0,0,0\n2,1,2\n4,3,3\n");
    else if (file.suffix().isEmpty())
        standIn(shell, name + "/take.bvh", camera);
}

/// Whether a file, a series or a folder has come, with something in it.
bool wasWritten(const QString &path)
{
    const QFileInfo output(path);
    if (output.isDir())
        return !QDir(path).isEmpty();
    const QFileInfoList found = output.dir().entryInfoList({output.fileName().replace('#', '?')});
    return !found.isEmpty() && found.first().size() > 0;
}

} // namespace

/// Runs what the README and the manual show.
class ManualTest : public QObject
{
    Q_OBJECT

    static void openWindow(const Shell &shell, const QString &arguments, const QStringList &files)
    {
        QProcess window;
        shell.start(window, "QT_QPA_PLATFORM=offscreen exec marey " + arguments);
        const auto stop = qScopeGuard([&] {
            window.kill();
            window.waitForFinished(patience);
        });
        // A file joins the recent ones once it has been read.
        const QString settings = shell.home() + "/.config/marey/marey.conf";
        for (const QString &file : files)
            VERIFY_SOON(QFile::exists(settings) && readFile(settings).contains(file.section('*', -1).toUtf8()));
        QVERIFY2(!window.waitForFinished(500), window.readAllStandardError());
    }

    static void runLine(const Shell &shell, QString arguments)
    {
        const QStringList words = QString(arguments).remove('\'').remove('"').split(' ', Qt::SkipEmptyParts);
        const auto valueOf = [&](const QString &option) {
            return words.contains(option) ? words.value(words.indexOf(option) + 1) : QString();
        };
        static const QRegularExpression afterOperands("--.*|[|>&].*");
        QStringList inputs = words.mid(0, words.indexOf(afterOperands));
        const bool opensWindow = words.isEmpty() || words.first().contains('.');
        const QString command = opensWindow || inputs.isEmpty() ? QString() : inputs.takeFirst();
        const QString output =
            command.isEmpty() || command == "info" || command == "check" || inputs.isEmpty() ? "-" : inputs.takeLast();
        for (const QString &input : inputs + QStringList{valueOf("--path"), valueOf("--skeleton"), valueOf("--onto")})
            standIn(shell, input, words.contains("--camera") ? valueOf("--camera") : "camera");
        if (opensWindow)
            return openWindow(shell, arguments, inputs);

        // The last of each option counts, and the page's could take minutes with no graphics card.
        if (command == "render")
            arguments +=
                output.endsWith(".png") && !output.contains('#') ? " --size 64x36" : " --size 64x36 --frames 0:1";
        const Shell::Outcome outcome = shell.run("marey " + arguments);
        const QByteArray story = ("marey " + arguments + '\n' + outcome.errors).toUtf8();
        QVERIFY2(outcome.status == 0 || (outcome.status == 3 && words.contains("--strict")), story);
        QVERIFY2(output == "-" ? !outcome.out.isEmpty() || words.contains(">") : wasWritten(shell.path(output)), story);
        QVERIFY2(!words.contains("--report") || wasWritten(shell.path(valueOf("--report"))), story);
    }

private slots:
    void commandsRun_data()
    {
        QTest::addColumn<QStringList>("lines");
        qsizetype count = 0;
        for (const Block &block : blocksIn("sh|console")) {
            const QStringList lines = argumentsIn(block.text);
            count += lines.size();
            if (!lines.isEmpty())
                QTest::newRow(qPrintable(block.place)) << lines;
        }
        QVERIFY(count >= 15);
    }

    void commandsRun()
    {
        QFETCH(const QStringList, lines);
        const Shell shell;
        for (const QString &arguments : lines)
            runLine(shell, arguments);
    }

    void linksLeadSomewhere()
    {
        const QRegularExpression link(R"(\]\((?!http)([^)#]*)#?([^)]*)\))");
        int count = 0;
        for (const QFileInfo &page : pages()) {
            for (const QRegularExpressionMatch &match : link.globalMatch(QString(readFile(page.filePath())))) {
                const QString target =
                    match.captured(1).isEmpty() ? page.filePath() : page.dir().filePath(match.captured(1));
                const QByteArray place = (page.fileName() + match.captured()).toUtf8();
                QVERIFY2(QFile::exists(target), place);
                if (const QString heading = match.captured(2); !heading.isEmpty()) {
                    const QString text =
                        QString(readFile(target)).toLower().remove(QRegularExpression("[',`]")).replace(' ', '-');
                    QVERIFY2(text.contains("#-" + heading + '\n'), place);
                }
                ++count;
            }
        }
        QVERIFY(count > 50);
    }

    void wholeScenesOpenWithoutWarnings()
    {
        const Shell shell;
        int count = 0;
        for (const Block &block : blocksIn("json")) {
            if (!block.text.contains("\"nodes\""))
                continue;
            writeFile(shell.path("page.anim"), block.text.toUtf8());
            const Shell::Outcome outcome = shell.run("marey positions page.anim -");
            QVERIFY2(outcome.status == 0 && outcome.errors.isEmpty(), qPrintable(block.place + ": " + outcome.errors));
            ++count;
        }
        QVERIFY(count >= 3);
    }
};

QTEST_GUILESS_MAIN(ManualTest)

} // namespace manual_test

#include "ManualTest.moc"
