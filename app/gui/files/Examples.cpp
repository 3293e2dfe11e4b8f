#include "app/gui/files/Examples.h"

#include <QDir>

namespace marey::gui {

namespace {

/// "pendulum-wave.anim" is called "Pendulum wave".
Example exampleIn(const QFileInfo &file)
{
    const QString words = file.baseName().replace('-', ' ');
    return {words.left(1).toUpper() + words.mid(1), file.filePath()};
}

} // namespace

std::vector<Example> examples()
{
    std::vector<Example> all;
    for (const QFileInfo &file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name))
        all.push_back(exampleIn(file));
    return all;
}

Example firstExample()
{
    return exampleIn(QFileInfo(":/examples/walker.anim"));
}

} // namespace marey::gui
