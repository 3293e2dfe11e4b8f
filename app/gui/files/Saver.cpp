#include "app/gui/files/Saver.h"

#include "app/gui/Application.h"
#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/files/ExportMotion.h"
#include "app/gui/files/FileDialogs.h"
#include "model/io/Files.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QFileInfo>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace marey::gui {

using namespace scene;

namespace {

/// A field passes on what is typed when it loses the focus, and a shortcut leaves the focus where it is.
void acceptTyping()
{
    QWidget *focused = QApplication::focusWidget();
    if (qobject_cast<QLineEdit *>(focused) || qobject_cast<QAbstractSpinBox *>(focused))
        focused->clearFocus();
}

} // namespace

Saver::Saver(MainWindow &window) : QObject(&window), m_window(window) {}

void Saver::save()
{
    acceptTyping();
    finish();
    const QString path = m_window.session().document.filePath();
    if (path.isEmpty())
        saveAs();
    else
        saveTo(path);
}

void Saver::saveAs()
{
    const QString path = askWhereToWrite(m_window, tr("Save As"), {tr("Marey documents (*.anim)")});
    if (path.isEmpty())
        return;
    // The document stays unsaved, since no other format holds all of it.
    if (const io::Format *format = io::formatOf(path); format && format->canWrite() && !format->isNative)
        return exportMotionTo(m_window, path);
    // "take.v2" means "take.v2.anim", but the dialog has not asked about replacing that.
    const bool isAnim = path.endsWith(".anim", Qt::CaseInsensitive);
    if (!isAnim && QFileInfo::exists(path + ".anim"))
        m_window.banner().showError(tr("The document was not saved"),
                                    {tr("it exists; give its whole name to replace it"), path + ".anim"});
    else
        saveTo(isAnim ? path : path + ".anim");
}

void Saver::saveTo(const QString &path)
{
    // An older save must not land after this one.
    finish();
    if (wasChangedByOthers(path))
        askAndOverwrite(path);
    else
        write(path);
}

Origin Saver::origin() const
{
    const document::Document &document = m_window.session().document;
    return {document.title(), document.filePath(), m_stamp};
}

bool Saver::wasChangedByOthers(const QString &path) const
{
    const FileStamp now = FileStamp::of(path);
    return now.exists() && now != m_stamp && QFileInfo(path) == QFileInfo(origin().filePath);
}

void Saver::askAndOverwrite(const QString &path)
{
    QMessageBox box(QMessageBox::NoIcon, tr("File Changed on Disk"),
                    tr("“%1” has been changed by another program or window since it was opened or saved here. "
                       "Overwriting it loses those changes.")
                        .arg(QFileInfo(path).fileName()),
                    QMessageBox::Discard | QMessageBox::Save | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Discard)->setText(tr("&Overwrite"));
    box.button(QMessageBox::Save)->setText(tr("Save &As…"));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer == QMessageBox::Discard)
        write(path);
    else if (answer == QMessageBox::Save)
        saveAs();
}

void Saver::write(const QString &path)
{
    const Scene scene = m_window.session().document.committedScene();
    const Catalog &catalog = m_window.application().catalog();
    const auto work = [scene, &catalog, path](Progress &progress) {
        Result<> result = io::writeScene(scene, catalog, path, progress);
        return std::pair(std::move(result), FileStamp::of(path));
    };
    m_saves.start(tr("Saving"), work, [this, scene, path](const std::pair<Result<>, FileStamp> &done) {
        const auto &[result, stamp] = done;
        if (!result) {
            m_window.banner().showError(stamp.exists() ? tr("The document was not saved; the old file is unharmed")
                                                       : tr("The document was not saved"),
                                        result.error());
            return m_window.banner().offer(tr("Save As…"), [this] { saveAs(); });
        }
        m_stamp = stamp;
        m_window.banner().showWarnings(result.warnings());
        m_window.session().document.markSaved(path, scene);
        m_window.application().recentFiles().add(path);
        emit m_window.session().workspace.message(tr("Saved %1.").arg(QFileInfo(path).fileName()));
    });
}

bool Saver::confirmClose()
{
    acceptTyping();
    finish();
    const document::Document &document = m_window.session().document;
    if (!document.isModified())
        return true;
    QMessageBox box(QMessageBox::NoIcon, tr("Unsaved Changes"),
                    tr("Save the changes to “%1” before closing?").arg(document.title()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    save();
    finish();
    return !document.isModified();
}

} // namespace marey::gui
