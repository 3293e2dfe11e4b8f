#pragma once

#include <QStringList>

namespace marey::gui {

/// The files opened or saved last, kept in the user's settings.
class RecentFiles
{
public:
    /// The newest first.
    QStringList paths() const;
    void add(const QString &path);
    void clear();
    /// Where file dialogs start.
    QString folder() const;
};

} // namespace marey::gui
