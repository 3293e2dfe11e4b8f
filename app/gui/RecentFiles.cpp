#include "app/gui/RecentFiles.h"

#include <QDir>
#include <QSettings>

namespace marey::gui {

namespace {

constexpr auto key = "recentFiles";
constexpr int mostFiles = 10;

} // namespace

QStringList RecentFiles::paths() const
{
    return QSettings().value(key).toStringList();
}

void RecentFiles::add(const QString &path)
{
    QStringList all = QStringList{QFileInfo(path).absoluteFilePath()} + paths();
    all.removeDuplicates();
    QSettings().setValue(key, all.mid(0, mostFiles));
}

void RecentFiles::clear()
{
    QSettings().remove(key);
}

QString RecentFiles::folder() const
{
    const QStringList all = paths();
    return all.isEmpty() ? QDir::currentPath() : QFileInfo(all.first()).absolutePath();
}

} // namespace marey::gui
