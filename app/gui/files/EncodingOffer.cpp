#include "app/gui/files/EncodingOffer.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Translate.h"

#include <QInputDialog>

#include <algorithm>

namespace marey::gui {

namespace {

/// Empty if the user cancels.
QString askForEncoding(MainWindow &window)
{
    const QStringList common{tr("windows-1252 (Western European)"),
                             tr("windows-1250 (Central European)"),
                             tr("windows-1251 (Cyrillic)"),
                             tr("Shift_JIS (Japanese)"),
                             tr("GB18030 (Simplified Chinese)"),
                             tr("Big5 (Traditional Chinese)"),
                             tr("windows-949 (Korean)"),
                             "UTF-8"};
    bool accepted = false;
    const QString chosen =
        QInputDialog::getItem(&window, tr("Choose Encoding"), tr("Read the text as one of these, or type a name"),
                              common, 0, true, &accepted);
    return accepted ? chosen.section('(', 0, 0).trimmed() : QString();
}

} // namespace

bool offerEncodings(MainWindow &window, const Warnings &messages, const io::ReadOptions &options,
                    const std::function<void(const io::ReadOptions &)> &retry)
{
    if (!retry || std::ranges::count(messages, QString("encoding"), &Diagnostic::option) == 0)
        return false;
    window.banner().offer(tr("Choose Encoding…"), [&window, changed = options, retry]() mutable {
        changed.encoding = askForEncoding(window);
        if (!changed.encoding.isEmpty())
            retry(changed);
    });
    return true;
}

} // namespace marey::gui
