#include "tests/support/Support.h"

#include <QDir>
#include <QFile>

namespace marey::test {

QString mismatch(double actual, double expected, double tolerance)
{
    if (std::abs(actual - expected) <= tolerance)
        return {};
    return QString(" is %1, not within %2 of %3").arg(actual, 0, 'g', 15).arg(tolerance).arg(expected, 0, 'g', 15);
}

const scene::Catalog &catalog()
{
    static const scene::Catalog loaded = [] {
        scene::Catalog made;
        made.loadPlugins({buildPath("plugins")});
        return made;
    }();
    return loaded;
}

QString sourcePath(const QString &relative)
{
    return QDir(MAREY_SOURCE_DIR).filePath(relative);
}

QString buildPath(const QString &relative)
{
    return QDir(MAREY_BINARY_DIR).filePath(relative);
}

bool hasTestData()
{
    return QDir(testDataPath("mocap")).exists();
}

QString testDataPath(const QString &relative)
{
    return QDir(sourcePath(qEnvironmentVariable("MAREY_TEST_DATA", "../shared"))).filePath(relative);
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString writeFile(const QString &path, const QByteArray &bytes)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        qFatal("Cannot write %s", qPrintable(path));
    return path;
}

} // namespace marey::test
