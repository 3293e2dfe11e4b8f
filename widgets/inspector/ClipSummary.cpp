#include "widgets/inspector/ClipSummary.h"

#include "model/edit/Timing.h"
#include "model/scene/Capture.h"
#include "widgets/common/NumberField.h"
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
    for (const scene::PlayedTrack &played : scene::playedTracks(scene, index))
        add(played.clip);
    return clips;
}

ClipSummary::ClipSummary(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_name(new ElidedLabel),
      m_frames(new ElidedLabel),
      m_duration(new ElidedLabel),
      m_assumed(new ElidedLabel(tr("assumed"))),
      m_rate(new common::NumberField)
{
    QVBoxLayout *column = makeColumn(this, 0);
    const auto addRow = [&](const QString &label, QWidget *control, int stretch) {
        auto *row = new QWidget;
        column->addWidget(row);
        QHBoxLayout *layout = labelledRow(*row, label);
        layout->addWidget(control, stretch);
        return layout;
    };
    addRow(tr("Clip"), m_name, 1);
    addRow(tr("Frames"), m_frames, 1);
    addRow(tr("Duration"), m_duration, 1);
    addRow(tr("Rate"), m_rate, 0)->addWidget(m_assumed, 1);

    m_rate->setObjectName("clip.fps");
    m_rate->setUnit(tr("fps"));
    m_rate->setRange(scene::validFps.min, scene::validFps.max);
    m_rate->setToolTip(tr("The rate that the motion was recorded at"));
    m_assumed->setObjectName("clip.assumed");
    m_assumed->setProperty("warning", true);
    m_assumed->setContentsMargins(gap, 0, 0, 0);
    m_assumed->setToolTip(
        tr("The file does not give its rate. If the motion is too fast or too slow, type the true one."));
    QSizePolicy keepsItsPlace = m_assumed->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_assumed->setSizePolicy(keepsItsPlace);
    connect(m_rate, &common::NumberField::edited, this, &ClipSummary::setRate);
    connect(m_rate, &common::NumberField::refused, &workspace, &document::Workspace::message);
}

void ClipSummary::showClip(const scene::Clip &clip)
{
    if (std::exchange(m_id, clip.id) != clip.id)
        m_rate->cancelTyping();
    m_name->setText(clip.name);
    m_frames->setText(QString::number(clip.frameCount));
    m_duration->setText(tr("%1 s").arg(clip.length(), 0, 'f', 2));
    m_rate->showValue(clip.fps);
    m_assumed->setVisible(clip.fpsAssumed);
}

void ClipSummary::setRate(double fps)
{
    document::Document &document = m_workspace.document();
    if (const auto edited = edit::setClipFps(document.committedScene(), m_id, fps))
        document.apply(tr("Set Capture Rate"), *edited);
    else
        emit m_workspace.message(tr("The rate was not changed: %1.").arg(edited.error().cause));
    if (const scene::ClipPtr clip = document.scene().clip(m_id))
        showClip(*clip);
}

} // namespace marey::inspector
