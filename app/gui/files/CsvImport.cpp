#include "app/gui/files/CsvImport.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/FileDialogs.h"
#include "model/edit/keys/ImportCurves.h"
#include "model/io/csv/Import.h"

namespace marey::gui {

using namespace scene;

namespace {

struct Imported {
    Scene scene;
    std::set<NodeId> nodes;
    std::size_t curveCount = 0;
    int newNodeCount = 0;
};

Result<Imported> applyTables(const QStringList &paths, const Scene &scene, const Catalog &catalog, Progress &progress)
{
    Result<Imported> all = Imported{scene};
    for (const QString &path : paths) {
        const Result<io::Source> source = io::loadSource(path);
        if (!source)
            return source.error();
        const Result<CurveSet> set = io::csv::readCurves(*source, all->scene, catalog, progress);
        if (!set)
            return set.error();
        const Result<Scene> changed = edit::importCurves(all->scene, catalog, *set);
        if (!changed)
            return Diagnostic{changed.error().cause, path};
        all->scene = *changed;
        all->curveCount += set->curves.size();
        for (const auto &[channel, curve] : set->curves)
            all->nodes.insert(channel.node);
        for (const NodePtr &node : set->newNodes) {
            all->nodes.insert(node->id);
            all->curveCount += node->curves.size();
            ++all->newNodeCount;
        }
        all.warn(set.warnings());
    }
    return all;
}

} // namespace

void importCsv(MainWindow &window, const QStringList &paths)
{
    if (paths.isEmpty())
        return;
    const Scene before = window.session().document.committedScene();
    const auto work = [paths, before, &catalog = window.session().document.context()](Progress &progress) {
        return applyTables(paths, before, catalog, progress);
    };
    const auto deliver = [&window, paths, before](const Result<Imported> &imported) {
        Session &session = window.session();
        // The columns were bound to a scene that the user has edited since.
        if (session.document.committedScene() != before)
            return importCsv(window, paths);
        if (!imported)
            return window.banner().showError(MainWindow::tr("The table could not be imported"), imported.error());
        session.document.apply(MainWindow::tr("Import CSV"), imported->scene);
        session.workspace.setSelection({std::vector(imported->nodes.begin(), imported->nodes.end())});
        window.banner().showWarnings(imported.warnings());
        emit session.workspace.message(MainWindow::tr("Curves imported: %1. New nodes: %2.")
                                           .arg(imported->curveCount)
                                           .arg(imported->newNodeCount));
    };
    window.session().jobs.start(MainWindow::tr("Importing"), work, deliver);
}

void askAndImportCsv(MainWindow &window)
{
    importCsv(window,
              askForFiles(window, MainWindow::tr("Import CSV"), {MainWindow::tr("Tables (*.csv *.tsv *.txt)")}));
}

} // namespace marey::gui
