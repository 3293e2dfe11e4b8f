#include "widgets/inspector/ClipSummary.h"

#include "model/scene/Capture.h"
#include "widgets/inspector/ClipRate.h"
#include "widgets/inspector/Layout.h"

namespace marey::inspector {

std::vector<scene::ClipPtr> clipsOf(const scene::Scene &scene, int index)
{
    std::vector<scene::ClipPtr> clips;
    const auto add = [&](const scene::ClipPtr &clip) {
        if (clip && std::ranges::none_of(clips, [&](const scene::ClipPtr &other) { return other.is(clip); }))
            clips.push_back(clip);
    };
    for (const scene::Strip &strip : scene.node(index).strips)
        add(scene.clip(strip.clip));
    for (const scene::PlayedClip &played : scene::clipsPlayedOn(scene, index))
        add(played.clip);
    return clips;
}

ClipSummary::ClipSummary(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_name(new ElidedLabel),
      m_frames(new ElidedLabel),
      m_duration(new ElidedLabel),
      m_rate(new ClipRate(workspace))
{
    QVBoxLayout *column = makeColumn(this, 0);
    const auto addRow = [&](const QString &label, QWidget *control) {
        auto *row = new QWidget;
        column->addWidget(row);
        labelledRow(*row, label)->addWidget(control, 1);
    };
    addRow(tr("Clip"), m_name);
    addRow(tr("Frames"), m_frames);
    addRow(tr("Duration"), m_duration);
    column->addWidget(m_rate);
}

void ClipSummary::showClip(const scene::Clip &clip)
{
    m_name->setText(clip.name);
    m_frames->setText(QString::number(clip.frameCount));
    m_duration->setText(tr("%1 s").arg(clip.length(), 0, 'f', 2));
    m_rate->showClip(clip);
}

} // namespace marey::inspector
