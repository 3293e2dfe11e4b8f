#include "app/gui/files/ExportMotion.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/FileDialogs.h"
#include "model/io/Files.h"

#include <QFileInfo>

namespace marey::gui {

using namespace scene;

namespace {

/// glTF comes first, since it takes any scene.
QStringList filters()
{
    QStringList all;
    for (const io::Format &format : io::formats()) {
        if (format.canWrite() && !format.isNative) {
            all.insert(format.extensions.contains("glb") ? 0 : all.size(),
                       QString("%1 (*.%2)").arg(format.name, format.extensions.join(" *.")));
        }
    }
    return all;
}

QString doneMessage(const QString &path, const Timing &timing)
{
    const QString name = QFileInfo(path).fileName();
    const FrameRange marked = timing.markedFrames();
    if (marked == timing.allFrames() || io::formatOf(path)->isNative)
        return MainWindow::tr("Exported %1.").arg(name);
    return MainWindow::tr("Exported frames %1 to %2, between the in and out marks, to %3.")
        .arg(marked.first)
        .arg(marked.last)
        .arg(name);
}

} // namespace

void exportMotion(MainWindow &window)
{
    const QString path = askWhereToWrite(window, MainWindow::tr("Export Motion"), filters());
    if (!path.isEmpty())
        exportMotionTo(window, path);
}

void exportMotionTo(MainWindow &window, const QString &path)
{
    Session &session = window.session();
    const Scene scene = session.document.committedScene();
    const auto write = [path, scene, &catalog = session.document.context()](Progress &progress) {
        return io::writeScene(scene, catalog, path, progress);
    };
    const auto deliver = [&window, path, timing = scene.timing()](const Result<> &result) {
        if (!result)
            return window.banner().showError(MainWindow::tr("The motion was not exported"), result.error());
        window.banner().showWarnings(result.warnings());
        emit window.session().workspace.message(doneMessage(path, timing));
    };
    session.jobs.start(MainWindow::tr("Exporting"), write, deliver);
}

} // namespace marey::gui
