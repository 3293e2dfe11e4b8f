#pragma once

#include "widgets/timeline/TimeSlider.h"
#include "widgets/timeline/TransportActions.h"

namespace marey::timeline {

/// The transport's buttons, the frame number, and the time slider over its lanes.
class TransportBar : public QWidget
{
    Q_OBJECT

public:
    TransportBar(document::Workspace &workspace, document::Playback &playback, QWidget *parent = nullptr);

    TransportActions &commands() const { return *m_commands; }
    TimeSlider &slider() const { return *m_slider; }

private:
    TransportActions *m_commands;
    TimeSlider *m_slider;
};

} // namespace marey::timeline
