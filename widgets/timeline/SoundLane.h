#pragma once

#include "model/document/SoundTrack.h"
#include "widgets/timeline/DragLane.h"

namespace marey::timeline {

/// The sound's waveform, which can be dragged in time. It hides itself while the scene has no sound.
class SoundLane : public DragLane
{
    Q_OBJECT

public:
    SoundLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    void refresh();
    void paintWaveform(const scene::Sound &sound);

    const document::SoundTrack &m_track;
    /// All but the playhead; null until it is next painted.
    QPixmap m_picture;
};

} // namespace marey::timeline
