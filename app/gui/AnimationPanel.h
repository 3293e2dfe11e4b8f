#pragma once

#include "app/gui/Session.h"

#include <QWidget>

class QMenuBar;

namespace marey::gui {

/// The graph over the transport, with their menus, so that it is whole when it floats.
class AnimationPanel : public QWidget
{
    Q_OBJECT

public:
    explicit AnimationPanel(Session &session, QWidget *parent = nullptr);

    /// The actions whose shortcuts should work anywhere in the document's windows, even with this panel closed.
    QList<QAction *> windowActions() const;

private:
    QMenuBar *m_menus;
};

} // namespace marey::gui
