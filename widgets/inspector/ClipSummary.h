#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QLabel;

namespace marey::inspector {

class ClipRate;

/// A clip's name, frames and duration, and its rate, which can be changed.
class ClipSummary : public QWidget
{
public:
    explicit ClipSummary(document::Workspace &workspace, QWidget *parent = nullptr);

    void showClip(const scene::Clip &clip);

private:
    QLabel *m_name;
    QLabel *m_frames;
    QLabel *m_duration;
    ClipRate *m_rate;
};

/// The clips that a character plays, or that drive a joint; each once.
std::vector<scene::ClipPtr> clipsOf(const scene::Scene &scene, int index);

} // namespace marey::inspector
