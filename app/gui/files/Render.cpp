#include "app/gui/files/Render.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Panels.h"
#include "app/gui/files/FileDialogs.h"
#include "app/gui/files/RenderDialog.h"
#include "model/io/CurveTypes.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/RenderSize.h"
#include "widgets/viewport/ViewportWidget.h"

#include <QFileInfo>
#include <QMessageBox>

namespace marey::gui {

using namespace scene;
using render::Medium;

namespace {

/// The file dialog has asked only about the name that was typed, which none of a series' files has.
bool mayReplaceSeries(MainWindow &window, const QString &path, FrameRange frames)
{
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        if (const QFileInfo file(render::numberedPath(path, frame)); file.exists()) {
            const QString question = MainWindow::tr("%1 already exists. Replace it and the rest of its series?");
            QMessageBox box(QMessageBox::NoIcon, MainWindow::tr("Render"), question.arg(file.fileName()),
                            QMessageBox::Yes | QMessageBox::No, &window);
            box.setTextFormat(Qt::PlainText);
            box.setDefaultButton(QMessageBox::No);
            return box.exec() == QMessageBox::Yes;
        }
    }
    return true;
}

/// Empty if the user cancels.
QString askForPath(MainWindow &window, const RenderDialog &dialog, const render::Shot &shot)
{
    QString path = askWhereToWrite(window, MainWindow::tr("Render"), {dialog.fileFilter()});
    const Result<Medium> typed = render::mediumOf(path);
    if (!typed || !shot.frames || (*typed != Medium::Still && *typed != Medium::Series))
        return path;
    if (*typed == Medium::Still)
        path.insert(path.lastIndexOf('.'), "_####");
    return mayReplaceSeries(window, path, *shot.frames) ? path : QString();
}

} // namespace

void renderDocument(MainWindow &window)
{
    Session &session = window.session();
    RenderDialog dialog(session.workspace, window.panels().mainViewport().navigator(), &window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const render::Shot shot = dialog.shot();
    viewport::setRenderSize(shot.size);
    for (viewport::ViewportWidget *view : window.findChildren<viewport::ViewportWidget *>())
        view->navigator().refreshCameraView();
    const QString path = askForPath(window, dialog, shot);
    if (path.isEmpty())
        return;

    const auto work = [path, shot, scene = session.document.committedScene(),
                       &catalog = session.document.context()](Progress &progress) {
        const Result<> present = io::requireLooks(scene, catalog);
        return present ? render::renderShot(scene, catalog, shot, path, progress) : present;
    };
    session.jobs.start(MainWindow::tr("Rendering"), work, [&window, path](const Result<> &result) {
        if (!result)
            return window.banner().showError(MainWindow::tr("Nothing was rendered"), result.error());
        window.banner().showWarnings(result.warnings());
        emit window.session().workspace.message(MainWindow::tr("Rendered %1.").arg(path));
    });
}

} // namespace marey::gui
