#include "app/gui/recovery/Offer.h"

#include "app/gui/Application.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Translate.h"
#include "app/gui/files/Opener.h"
#include "app/gui/recovery/Backup.h"

#include <QLocale>
#include <QMessageBox>
#include <QPushButton>

namespace marey::gui {

namespace {

QString describe(const Backup &backup)
{
    const Origin origin = backup.origin();
    const QDateTime time = backup.time();
    QStringList lines{tr("Marey stopped with unsaved changes to “%1”.").arg(origin.title), QString(),
                      tr("They were autosaved on %1 at %2.")
                          .arg(QLocale().toString(time.date()), QLocale().toString(time.time(), QLocale::ShortFormat))};
    const FileStamp now = FileStamp::of(origin.filePath);
    if (origin.filePath.isEmpty())
        lines << tr("The document has never been saved.");
    else if (!now.exists())
        lines << tr("Its file, %1, is gone.").arg(origin.filePath);
    else if (now != origin.stamp)
        lines << tr("Its file, %1, has been changed since.").arg(origin.filePath);
    else
        lines << tr("Its file, %1, stays as it is until you save.").arg(origin.filePath);
    return lines.join('\n');
}

} // namespace

bool offerRecovery(MainWindow &window)
{
    const auto backups = Backup::takeAbandoned(window.application().recoveryFolder());
    int number = 0;
    for (const std::shared_ptr<Backup> &backup : backups) {
        const QString title = backups.size() == 1
                                  ? tr("Recover Unsaved Work")
                                  : tr("Recover Unsaved Work (%1 of %2)").arg(++number).arg(backups.size());
        QMessageBox box(QMessageBox::NoIcon, title, {}, QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
                        &window);
        box.setTextFormat(Qt::PlainText);
        box.setText(describe(*backup));
        box.button(QMessageBox::Open)->setText(tr("&Recover"));
        box.button(QMessageBox::Discard)->setText(tr("Discard"));
        box.button(QMessageBox::Cancel)->setText(tr("&Later"));
        box.setDefaultButton(QMessageBox::Open);
        const int answer = box.exec();
        if (answer == QMessageBox::Open)
            window.opener().recover(backup);
        else if (answer == QMessageBox::Discard)
            backup->remove();
    }
    return !backups.empty();
}

} // namespace marey::gui
