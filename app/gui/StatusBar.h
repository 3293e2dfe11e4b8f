#pragma once

#include "app/gui/Session.h"

#include <QStatusBar>

namespace marey::gui {

/// What the mouse does here, the news of the last command, and the progress of background work with a way to cancel it.
class StatusBar : public QStatusBar
{
    Q_OBJECT

public:
    StatusBar(Session &session, QWidget *parent);

private:
    void addNews(Session &session);
    void addProgress(document::Jobs &jobs);
};

} // namespace marey::gui
