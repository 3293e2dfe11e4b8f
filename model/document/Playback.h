#pragma once

#include "model/document/Workspace.h"

#include <QTimer>

#include <functional>

namespace marey::document {

/// Moves the playhead by the wall clock between the in and out marks, skipping the frames that there is no time to
/// show.
class Playback : public QObject
{
    Q_OBJECT

public:
    /// Seconds since any fixed moment.
    using Clock = std::function<double()>;

    /// By default the clock is the system's steady one.
    explicit Playback(Workspace &workspace, Clock clock = {}, QObject *parent = nullptr);

    bool isPlaying() const { return m_timer.isActive(); }
    /// From the last frame, or from outside the marks, playing starts at the first.
    void setPlaying(bool playing);
    bool loops() const { return m_loops; }
    void setLoops(bool loops);

    /// These pause. The ends are the marks'.
    void goToStart();
    void goToEnd();
    /// Lands on a whole frame: one step from 7.5 reaches 8, or back, 7.
    void step(int frames);

signals:
    void playingChanged(bool playing);
    void loopsChanged(bool loops);

private:
    void anchor();
    void tick();

    Workspace &m_workspace;
    Clock m_clock;
    QTimer m_timer;
    bool m_loops = true;
    bool m_ticking = false;
    /// The playhead was at this frame at this moment.
    int m_anchorFrame = 0;
    double m_anchorMoment = 0;
};

} // namespace marey::document
