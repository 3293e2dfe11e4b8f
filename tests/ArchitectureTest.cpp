#include "tests/support/Support.h"

#include <QDirIterator>
#include <QLibraryInfo>
#include <QRegularExpression>

namespace architecture_test {

using namespace marey;
using namespace marey::test;

namespace {

const QString pluginHeaders = "model/scene/include";
const QStringList views{"widgets/clips",    "widgets/graph",    "widgets/inspector", "widgets/mapping", "widgets/poses",
                        "widgets/problems", "widgets/timeline", "widgets/tree",      "widgets/viewport"};

/// What each layer builds on. It may include those, and whatever they may. A name that is no folder is a library.
const QMap<QString, QStringList> &layers()
{
    static const QMap<QString, QStringList> table = [] {
        QMap<QString, QStringList> uses{
            {pluginHeaders, {}},
            {"evaluators", {pluginHeaders}},
            {"particles", {pluginHeaders}},
            {"model/base", {pluginHeaders}},
            {"model/geometry", {"Eigen"}},
            {"model/expression", {}},
            {"model/sound", {"model/base"}},
            {"model/kinematics", {"model/base", "Eigen"}},
            {"model/animation", {"model/kinematics"}},
            {"model/assets", {"model/animation", "model/geometry"}},
            {"model/scene", {"model/animation", "model/assets"}},
            {"model/humanoid", {"model/animation", "model/assets"}},
            {"model/contacts", {"model/humanoid"}},
            {"model/paths", {"model/animation"}},
            {"model/reduce", {"model/animation"}},
            {"model/repair", {"model/humanoid", "model/contacts"}},
            {"model/sources", {"model/humanoid", "model/contacts", "model/paths"}},
            {"model/eval",
             {"model/scene", "model/sources", "model/repair", "model/reduce", "model/geometry", "model/expression"}},
            {"model/edit", {"model/eval"}},
            {"model/io", {"model/eval"}},
            {"model/document", {"model/edit", "model/io", "model/sound", "QtGui"}},
            {"widgets/render", {"model/eval", "model/sound", "QtGui", "OpenGL"}},
            {"widgets/common", {"model/document", "QtWidgets"}},
            {"app/cli", {"model/edit", "model/io", "widgets/render"}},
            {"app/gui", views},
            {"app", {"app/cli", "app/gui"}},
        };
        for (const QString &view : views)
            uses[view] = QStringList{"widgets/common", "widgets/render"};
        return uses;
    }();
    return table;
}

bool mayInclude(const QString &from, const QString &to)
{
    return from == to ||
           std::ranges::any_of(layers().value(from), [&](const QString &used) { return mayInclude(used, to); });
}

/// Empty if the path is in none.
QString layerOf(const QString &path)
{
    QString folder = QDir::cleanPath(path);
    while (!folder.isEmpty() && !layers().contains(folder))
        folder = folder.section('/', 0, -2);
    return folder;
}

/// Empty for what any layer may use: the standard library, Qt Core and Qt Concurrent.
QString libraryOf(const QString &header)
{
    if (header.startsWith("marey/plugin/"))
        return pluginHeaders;
    if (header.contains("Eigen/"))
        return "Eigen";
    if (header.contains(QRegularExpression("^(epoxy/|E?GL/|Qt?OpenGL)")))
        return "OpenGL";
    const QDir qt(QLibraryInfo::path(QLibraryInfo::HeadersPath));
    for (const QString &module : QStringList{"QtGui", "QtWidgets", "QtSvg"}) {
        if (header.startsWith(module) || QFileInfo(qt.filePath(module + '/' + header)).isFile())
            return module == "QtSvg" ? "QtGui" : module;
    }
    return layerOf(header);
}

QStringList violations(const QString &path, const QString &text)
{
    static const QRegularExpression include("^\\s*#\\s*include\\s*([<\"])([^>\"]+)",
                                            QRegularExpression::MultilineOption);
    const QString from = layerOf(path);
    if (from.isEmpty())
        return {path + " is in no layer"};
    QStringList found;
    for (auto matches = include.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        const QString header = match.captured(2);
        const bool quoted = match.captured(1) == "\"";
        const QString to = quoted ? layerOf(header) : libraryOf(header);
        if (to.isEmpty() ? quoted && !header.endsWith(".moc") : !mayInclude(from, to))
            found << path + " may not include " + header;
    }
    return found;
}

} // namespace

class ArchitectureTest : public QObject
{
    Q_OBJECT

private slots:
    void includesRunOneWay()
    {
        const QDir root(sourcePath("."));
        QStringList found;
        int files = 0;
        for (const char *top : {"app", "evaluators", "model", "particles", "widgets"}) {
            QDirIterator sources(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
            for (; sources.hasNext(); ++files) {
                const QString path = sources.next();
                found << violations(root.relativeFilePath(path), QString(readFile(path)));
            }
        }
        QVERIFY(files > 100);
        QVERIFY2(found.isEmpty(), qPrintable(found.join('\n')));
    }

    /// Qt's waits give up after 5 or 30 s unless told otherwise, which a slow machine can take.
    void testsHaveOneDeadline()
    {
        static const QRegularExpression hasty(
            R"(QTRY[_]|qWaitFor\w*\((?![^;]*patience)|waitFor[A-Z]\w+\((\)|\d+.\d{3}))");
        int files = 0;
        for (QDirIterator tests(sourcePath("tests"), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             tests.hasNext(); ++files) {
            const QString path = tests.next();
            const QRegularExpressionMatch found = hasty.match(QString(readFile(path)));
            QVERIFY2(!found.hasMatch() || path.contains("/bench/"), qPrintable(path + ": " + found.captured()));
        }
        QVERIFY(files > 50);
    }

    void noticesViolations()
    {
        const std::vector<std::pair<QString, QString>> wrong{
            {"model/scene/A.h", "\"model/eval/Frame.h\""},
            {"model/sources/A.h", "\"../eval/Frame.h\""},
            {"model/animation/A.h", "\"model/scene/Scene.h\""},
            {"model/io/csv/A.cpp", "\"model/edit/Keys.h\""},
            {"model/edit/A.cpp", "<model/io/Files.h>"},
            {"model/eval/A.cpp", "<QColor>"},
            {"model/document/A.cpp", "<QWidget>"},
            {"widgets/tree/A.cpp", "\"widgets/graph/GraphPanel.h\""},
            {"widgets/common/A.cpp", "\"widgets/tree/TreePanel.h\""},
            {"widgets/render/A.cpp", "\"model/document/Document.h\""},
            {"widgets/stray/A.cpp", "<vector>"},
            {"app/cli/A.cpp", "\"app/gui/MainWindow.h\""},
            {"evaluators/A.cpp", "\"model/scene/Scene.h\""},
            {"particles/A.cpp", "<epoxy/gl.h>"},
            {"model/scene/include/marey/plugin/A.h", "<Eigen/Core>"},
        };
        for (const auto &[path, header] : wrong)
            QVERIFY2(violations(path, "#include <QString>\n#include " + header).size() == 1, qPrintable(path));
    }
};

QTEST_GUILESS_MAIN(ArchitectureTest)

} // namespace architecture_test

#include "ArchitectureTest.moc"
