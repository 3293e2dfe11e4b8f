#include "tests/support/Support.h"

#include <QDataStream>
#include <QDir>
#include <QFile>

#include <algorithm>
#include <cmath>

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

QByteArray beeps(double seconds, const std::vector<double> &times)
{
    constexpr quint32 rate = 8000;
    const auto count = static_cast<quint32>(seconds * rate);
    QByteArray file;
    QDataStream out(&file, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << 36 + 2 * count;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{1} << quint16{1} << rate << 2 * rate << quint16{2} << quint16{16};
    out.writeRawData("data", 4);
    out << 2 * count;
    for (quint32 sample = 0; sample < count; ++sample) {
        const double now = static_cast<double>(sample) / rate;
        const bool sounds = std::ranges::any_of(times, [&](double time) { return now >= time && now < time + 0.05; });
        out << static_cast<qint16>(sounds ? 20'000 * std::sin(6000 * now) : 0);
    }
    return file;
}

} // namespace marey::test
