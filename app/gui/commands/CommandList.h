#pragma once

#include "app/gui/commands/Commands.h"

#include <QTreeWidget>

class QLineEdit;

namespace marey::gui {

/// Commands with their places and keys, narrowed by what is typed in a field, whose arrow keys move through them.
class CommandList : public QTreeWidget
{
    Q_OBJECT

public:
    enum class Disabled { Greyed, Plain };

    CommandList(Commands commands, Disabled disabled, QLineEdit &field, QWidget *parent);

    /// Null if nothing matches.
    QAction *currentAction() const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void narrow(const QString &typed);

    Commands m_all;
    Commands m_shown;
    Disabled m_disabled;
};

} // namespace marey::gui
