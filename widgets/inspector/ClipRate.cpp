#include "widgets/inspector/ClipRate.h"

#include "model/edit/Timing.h"
#include "widgets/common/NumberField.h"
#include "widgets/inspector/Layout.h"

namespace marey::inspector {

ClipRate::ClipRate(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_assumed(new ElidedLabel(tr("assumed"))),
      m_rate(new common::NumberField)
{
    QHBoxLayout *row = labelledRow(*this, tr("Rate"));
    row->addWidget(m_rate);
    row->addWidget(m_assumed, 1);

    m_rate->setObjectName("clip.fps");
    m_rate->setUnit(tr("fps"));
    m_rate->setRange(validFps.min, validFps.max);
    m_rate->setToolTip(tr("The rate that the motion was recorded at"));
    m_assumed->setObjectName("clip.assumed");
    m_assumed->setProperty("warning", true);
    m_assumed->setContentsMargins(gap, 0, 0, 0);
    m_assumed->setToolTip(
        tr("The file does not give its rate. If the motion is too fast or too slow, type the true one."));
    QSizePolicy keepsItsPlace = m_assumed->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_assumed->setSizePolicy(keepsItsPlace);
    connect(m_rate, &common::NumberField::edited, this, &ClipRate::setRate);
    connect(m_rate, &common::NumberField::refused, &workspace, &document::Workspace::message);
}

void ClipRate::showClip(const scene::Clip &clip)
{
    if (std::exchange(m_id, clip.id) != clip.id)
        m_rate->cancelTyping();
    m_rate->showValue(clip.fps);
    m_assumed->setVisible(clip.fpsAssumed);
}

int ClipRate::fieldWidth() const
{
    return m_rate->sizeHint().width();
}

void ClipRate::setRate(double fps)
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
