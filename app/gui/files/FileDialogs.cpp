#include "app/gui/files/FileDialogs.h"

#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"

#include <QChildEvent>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>

namespace marey::gui {

namespace {

/// Qt's own questions would take a file's name for HTML.
class FileDialog : public QFileDialog
{
public:
    using QFileDialog::QFileDialog;

protected:
    void childEvent(QChildEvent *event) override
    {
        if (auto *box = event->polished() ? qobject_cast<QMessageBox *>(event->child()) : nullptr)
            box->setTextFormat(Qt::PlainText);
        QFileDialog::childEvent(event);
    }
};

QString startFolder(MainWindow &window)
{
    const QString &saved = window.session().document.filePath();
    return saved.isEmpty() ? window.application().recentFiles().folder() : QFileInfo(saved).absolutePath();
}

QString extensionOf(const QString &filter)
{
    return filter.section("*.", 1, 1).section(' ', 0, 0).remove(')');
}

} // namespace

QStringList askForFiles(MainWindow &window, const QString &title, const QStringList &filters)
{
    FileDialog dialog(&window, title, startFolder(window));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    dialog.setNameFilters(filters + QStringList{QObject::tr("All files (*)")});
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles() : QStringList();
}

QString askWhereToWrite(MainWindow &window, const QString &title, const QStringList &filters, QWidget *options)
{
    FileDialog dialog(&window, title, startFolder(window));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(extensionOf(filters.first()));
    // Never the name of the file that was opened.
    const QFileInfo opened(window.session().document.title());
    const bool clashes =
        opened.suffix().compare(dialog.defaultSuffix(), Qt::CaseInsensitive) == 0 && opened.suffix() != u"anim";
    dialog.selectFile(opened.completeBaseName() + (clashes ? "-export." : ".") + dialog.defaultSuffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString &filter) { dialog.setDefaultSuffix(extensionOf(filter)); });
    if (auto *grid = qobject_cast<QGridLayout *>(dialog.layout()); grid && options) {
        const int row = grid->rowCount();
        grid->addWidget(new QLabel(QObject::tr("Write:")), row, 0);
        grid->addWidget(options, row, 1, 1, -1);
        dialog.resize(dialog.size().expandedTo({800, 480}));
    }
    const bool accepted = dialog.exec() == QDialog::Accepted;
    if (options)
        options->setParent(nullptr);
    return accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace marey::gui
