#include "app/gui/files/ExportMotion.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/ExportOptions.h"
#include "app/gui/files/FileDialogs.h"
#include "model/edit/clips/Retarget.h"
#include "model/edit/clips/Retime.h"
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
    return MainWindow::tr("Exported frames %1 to %2 to %3.").arg(marked.first).arg(marked.last).arg(name);
}

void startExport(MainWindow &window, const QString &path, const Scene &scene, std::optional<double> rate)
{
    Session &session = window.session();
    const auto write = [path, scene, rate, &context = session.document.context()](Progress &progress) {
        const Result<Scene> sampled = rate ? edit::resample(scene, context, *rate) : scene;
        if (!sampled)
            return Result<>(sampled.error());
        const io::Format *format = io::formatOf(path);
        const bool isNative = format && format->isNative;
        return io::writeScene(isNative ? *sampled : edit::withoutHiddenSources(*sampled, context), context, path,
                              progress);
    };
    const auto deliver = [&window, path, timing = scene.timing()](const Result<> &result) {
        if (!result)
            return window.banner().showError(MainWindow::tr("The motion was not exported"), result.error());
        window.banner().showWarnings(result.warnings());
        emit window.session().workspace.message(doneMessage(path, timing));
    };
    session.jobs.start(MainWindow::tr("Exporting"), write, deliver);
}

} // namespace

void exportMotion(MainWindow &window)
{
    ExportOptions options(window.session().workspace);
    const QString path = askWhereToWrite(window, MainWindow::tr("Export Motion"), filters(), &options);
    if (!path.isEmpty())
        startExport(window, path, options.chosen(), options.rate());
}

void exportMotionTo(MainWindow &window, const QString &path)
{
    startExport(window, path, window.session().document.committedScene(), {});
}

} // namespace marey::gui
