#include "app/gui/files/CsvExport.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/dialogs/CsvExportDialog.h"
#include "app/gui/files/FileDialogs.h"
#include "model/io/Files.h"

#include <QFileInfo>

namespace marey::gui {

using namespace scene;

void exportCsv(MainWindow &window)
{
    Session &session = window.session();
    CsvExportDialog dialog(session.workspace, &window);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = askWhereToWrite(window, MainWindow::tr("Export CSV"), {MainWindow::tr("Tables (*.csv)")});
    if (path.isEmpty())
        return;

    const auto write = [path, scene = session.document.committedScene(), &catalog = session.document.context(),
                        options = dialog.options(), writer = dialog.writer()](Progress &progress) {
        return io::writeAtomically(
            path, [&](QIODevice &device) { return writer(scene, catalog, options, device, progress); });
    };
    session.jobs.start(MainWindow::tr("Exporting"), write, [&window, path](const Result<> &result) {
        if (!result)
            return window.banner().showError(MainWindow::tr("The table was not exported"), result.error());
        window.banner().showWarnings(result.warnings());
        emit window.session().workspace.message(MainWindow::tr("Exported %1.").arg(QFileInfo(path).fileName()));
    });
}

} // namespace marey::gui
