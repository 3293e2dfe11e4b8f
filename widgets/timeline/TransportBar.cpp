#include "widgets/timeline/TransportBar.h"

#include "widgets/common/Actions.h"
#include "widgets/timeline/ContactLane.h"
#include "widgets/timeline/FindingLane.h"
#include "widgets/timeline/StripLane.h"

#include <QHBoxLayout>
#include <QSpinBox>

namespace marey::timeline {

using document::Workspace;

namespace {

QSpinBox *makeFrameField(Workspace &workspace, document::Playback &playback, QWidget *parent)
{
    auto *field = new QSpinBox(parent);
    field->setObjectName("frame");
    field->setStatusTip(QObject::tr("The frame at the playhead"));
    field->setButtonSymbols(QAbstractSpinBox::NoButtons);
    field->setAlignment(Qt::AlignCenter);
    field->setKeyboardTracking(false);
    field->setFocusPolicy(Qt::ClickFocus);
    field->setMaximum(scene::maxFrames);
    field->setFixedWidth(64);

    const auto show = [field, &workspace] {
        const QSignalBlocker blocker(field);
        if (!field->hasFocus())
            field->setValue(workspace.frameNumber());
    };
    QObject::connect(&workspace, &Workspace::frameChanged, field, show);
    QObject::connect(field, &QSpinBox::valueChanged, field, [&workspace, &playback](int frame) {
        playback.setPlaying(false);
        workspace.setFrameNumber(frame);
    });
    QObject::connect(field, &QSpinBox::editingFinished, field, [field, show] {
        field->clearFocus();
        show();
    });
    show();
    return field;
}

} // namespace

TransportBar::TransportBar(Workspace &workspace, document::Playback &playback, QWidget *parent)
    : QWidget(parent),
      m_commands(new TransportActions(workspace, playback, this)),
      m_slider(new TimeSlider(workspace, this))
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(6, 5, 6, 5);
    row->setSpacing(1);
    const auto addButtons = [&](const QList<QAction *> &actions) {
        for (QAction *action : actions)
            row->addWidget(common::makeButton(action, this));
    };
    const TransportActions &all = *m_commands;
    addButtons({all.toStart, all.previousKey, all.stepBack, all.play, all.stepForward, all.nextKey, all.toEnd});
    row->addSpacing(6);
    row->addWidget(makeFrameField(workspace, playback, this));
    row->addSpacing(6);
    auto *lanes = new QVBoxLayout;
    row->addLayout(lanes, 1);
    lanes->setSpacing(2);
    lanes->addWidget(m_slider);
    lanes->addWidget(new FindingLane(workspace, *m_slider, this));
    lanes->addWidget(new ContactLane(workspace, *m_slider, this));
    lanes->addWidget(new StripLane(workspace, *m_slider, this));
    row->addSpacing(6);
    addButtons({all.loop, all.autoKey, all.setLength, all.setFps});

    connect(m_slider, &TimeSlider::scrubStarted, &playback, [&playback] { playback.setPlaying(false); });
}

} // namespace marey::timeline
