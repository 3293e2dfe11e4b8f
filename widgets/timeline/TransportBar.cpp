#include "widgets/timeline/TransportBar.h"

#include "widgets/common/Actions.h"
#include "widgets/common/NumberField.h"
#include "widgets/timeline/ContactLane.h"
#include "widgets/timeline/FindingLane.h"
#include "widgets/timeline/MarkerLane.h"
#include "widgets/timeline/SoundLane.h"
#include "widgets/timeline/SoundPlayer.h"
#include "widgets/timeline/StripLane.h"

#include <QGridLayout>
#include <QHBoxLayout>

namespace marey::timeline {

using document::Workspace;

namespace {

QWidget *makeFrameField(Workspace &workspace, document::Playback &playback)
{
    auto *field = new common::NumberField;
    field->setObjectName("frame");
    field->setStatusTip(QObject::tr("The frame at the playhead"));
    field->setAlignment(Qt::AlignCenter);
    field->setFocusPolicy(Qt::ClickFocus);
    field->setRange(0, maxFrames);
    field->setShownDecimals(0, common::frameDecimals);
    field->setFixedWidth(64);
    field->setTimeScale([&workspace] { return common::TimeScale::frames(workspace.scene().timing().fps); });

    const auto show = [field, &workspace] { field->showValue(workspace.time() * workspace.scene().timing().fps); };
    QObject::connect(&workspace, &Workspace::frameChanged, field, show);
    QObject::connect(field, &common::NumberField::refused, &workspace, &Workspace::message);
    QObject::connect(field, &common::NumberField::edited, field,
                     [&workspace, &playback, show](double frame, bool stepped) {
                         playback.setPlaying(false);
                         const double fps = workspace.scene().timing().fps;
                         if (stepped)
                             playback.step(static_cast<int>(std::lround(frame - workspace.time() * fps)));
                         else
                             workspace.setTime(frame / fps);
                         show();
                     });
    show();
    return field;
}

QWidget *makeButtons(const QList<QAction *> &actions)
{
    auto *group = new QWidget;
    auto *row = new QHBoxLayout(group);
    row->setContentsMargins({});
    row->setSpacing(1);
    for (QAction *action : actions)
        row->addWidget(common::makeButton(action, group));
    return group;
}

} // namespace

TransportBar::TransportBar(Workspace &workspace, document::Playback &playback, QWidget *parent)
    : QWidget(parent),
      m_commands(new TransportActions(workspace, playback, this)),
      m_slider(new TimeSlider(workspace, this))
{
    const TransportActions &all = *m_commands;
    QWidget *steps =
        makeButtons({all.toStart, all.previousKey, all.stepBack, all.play, all.stepForward, all.nextKey, all.toEnd});
    QWidget *frame = makeFrameField(workspace, playback);
    QWidget *switches = makeButtons({all.loop, all.autoKey});
    QWidget *timing = makeButtons({all.setLength, all.setFps});
    auto *lanes = new QVBoxLayout;
    lanes->setSpacing(2);
    lanes->addWidget(m_slider);
    lanes->addWidget(new SoundLane(workspace, *m_slider, this));
    lanes->addWidget(new MarkerLane(workspace, *m_slider, this));
    lanes->addWidget(new FindingLane(workspace, *m_slider, this));
    lanes->addWidget(new ContactLane(workspace, *m_slider, this));
    lanes->addWidget(new StripLane(workspace, *m_slider, this));

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(6, 4, 6, 4);
    row->setSpacing(6);
    auto *controls = new QGridLayout;
    controls->setHorizontalSpacing(4);
    controls->setVerticalSpacing(1);
    controls->setAlignment(Qt::AlignVCenter);
    row->addLayout(controls);
    row->addLayout(lanes, 1);

    // Lanes make the bar tall enough for two rows of controls, which leave the lanes more width.
    const auto arrange = [=](bool isTall) {
        for (QWidget *part : {steps, frame, switches, timing})
            controls->removeWidget(part);
        controls->addWidget(steps, 0, 0, 1, isTall ? 3 : 1);
        int column = isTall ? 0 : 1;
        for (QWidget *part : {frame, switches, timing})
            controls->addWidget(part, isTall ? 1 : 0, column++);
    };
    const auto hasLanes = [](const scene::Scene &scene) {
        return !scene.clips().empty() || scene.annotations().sound || !scene.annotations().markers.empty();
    };
    connect(&workspace.document(), &document::Document::sceneChanged, this,
            [arrange, hasLanes](const scene::SceneChange &change) {
                if (hasLanes(change.before) != hasLanes(change.after))
                    arrange(hasLanes(change.after));
            });
    arrange(hasLanes(workspace.scene()));

    new SoundPlayer(workspace, playback, this);
    connect(m_slider, &TimeSlider::scrubStarted, &playback, [&playback] { playback.setPlaying(false); });
}

} // namespace marey::timeline
