#pragma once

#include "model/document/Playback.h"

#include <QAction>
#include <QMenu>

namespace marey::timeline {

/// The commands that move the playhead and set the animation's timing.
class TransportActions : public QObject
{
    Q_OBJECT

public:
    /// `parent` also owns the dialogs.
    TransportActions(document::Workspace &workspace, document::Playback &playback, QWidget *parent);

    void fillMenu(QMenu &menu) const;

    QAction *toStart = nullptr;
    QAction *previousKey = nullptr;
    QAction *stepBack = nullptr;
    QAction *play = nullptr;
    QAction *stepForward = nullptr;
    QAction *nextKey = nullptr;
    QAction *toEnd = nullptr;
    QAction *loop = nullptr;
    QAction *autoKey = nullptr;
    QAction *markIn = nullptr;
    QAction *markOut = nullptr;
    QAction *clearMarks = nullptr;
    QAction *setLength = nullptr;
    QAction *setFps = nullptr;

private:
    void makePlayheadActions();
    void makeTimingActions(QWidget *dialogParent);
    void jumpToKey(int direction);
    void makeAnnotationActions();
    /// To the nearest of these times, which rise, that lies that way. False if there is none.
    bool jumpTo(std::vector<double> times, int direction);

    document::Workspace &m_workspace;
    document::Playback &m_playback;
    QList<QAction *> m_annotations;
};

} // namespace marey::timeline
