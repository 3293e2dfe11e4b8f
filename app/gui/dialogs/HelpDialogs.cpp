#include "app/gui/dialogs/HelpDialogs.h"

#include "widgets/common/Theme.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QTableWidget>
#include <QVBoxLayout>

namespace marey::gui {

void showPlugins(const scene::Catalog &catalog, QWidget *parent)
{
    auto *dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Plugins"));
    dialog->resize(840, 520);

    auto *table = new QTableWidget(0, 3, dialog);
    table->setHorizontalHeaderLabels({QObject::tr("File"), QObject::tr("Brings"), QObject::tr("Status")});
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->setShowGrid(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->setStyleSheet("QTableView::item { padding: 0 6px; }");
    // Whoever opens this is most likely looking for a plugin that did not load.
    std::vector<scene::PluginReport> reports = catalog.pluginReports();
    std::ranges::stable_sort(reports, {}, [](const scene::PluginReport &report) { return report.rejection.isEmpty(); });
    for (const scene::PluginReport &report : reports) {
        const int row = table->rowCount();
        const bool loaded = report.rejection.isEmpty();
        table->insertRow(row);
        table->setItem(row, 0, new QTableWidgetItem(QFileInfo(report.file).fileName()));
        table->setItem(row, 1, new QTableWidgetItem(report.provides));
        table->setItem(
            row, 2,
            new QTableWidgetItem(loaded ? QObject::tr("Loaded") : QObject::tr("Rejected. ") + report.rejection));
        table->item(row, 0)->setToolTip(Qt::convertFromPlainText(report.file));
        table->item(row, 2)->setForeground(loaded ? common::colors::dimText : common::colors::error);
    }

    QStringList folders;
    for (const QString &folder : scene::standardPluginFolders())
        folders << QDir::cleanPath(folder);
    auto *searched = new QLabel(
        QObject::tr("Searched, in this order (MAREY_PLUGIN_PATH adds folders):\n") + folders.join('\n'), dialog);
    searched->setTextFormat(Qt::PlainText);
    searched->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close, dialog);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto *column = new QVBoxLayout(dialog);
    column->addWidget(table);
    column->addWidget(searched);
    column->addWidget(buttons);
    dialog->show();
}

void showAbout(QWidget *parent)
{
    QMessageBox::about(
        parent, QObject::tr("About Marey"),
        QObject::tr(
            "<h3>Marey %1</h3><p>A workstation for keyframes and motion capture.</p><p>Built on Qt %2 and Eigen.</p>")
            .arg(QCoreApplication::applicationVersion(), qVersion()));
}

} // namespace marey::gui
