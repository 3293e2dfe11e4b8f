#include "widgets/timeline/TransportActions.h"

#include "model/document/SelectedChannels.h"
#include "model/edit/Annotations.h"
#include "model/edit/Timing.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"
#include "widgets/timeline/TimingDialogs.h"

namespace marey::timeline {

using common::makeAction;
using common::makeToggle;
using document::Playback;

TransportActions::TransportActions(document::Workspace &workspace, Playback &playback, QWidget *parent)
    : QObject(parent), m_workspace(workspace), m_playback(playback)
{
    makePlayheadActions();
    makeTimingActions(parent);
    makeAnnotationActions();

    autoKey = makeToggle(
        this,
        {tr("A&uto-Key"), tr("Set a key whenever an animated value is changed"), {Qt::SHIFT | Qt::Key_K}, "auto-key"},
        workspace.autoKey(), [&workspace](bool on) { workspace.setAutoKey(on); });
    connect(&workspace, &document::Workspace::autoKeyChanged, autoKey, &QAction::setChecked);
}

void TransportActions::makePlayheadActions()
{
    toStart =
        makeAction(this, {tr("To &Start"), tr("Go to the first frame, or the in mark"), {Qt::Key_Home}, "to-start"},
                   [this] { m_playback.goToStart(); });
    previousKey = makeAction(
        this, {tr("Previous Key"), tr("Go to the selection's previous key"), {Qt::Key_Comma}, "previous-key"},
        [this] { jumpToKey(-1); });
    stepBack = makeAction(this, {tr("Step &Back"), tr("Go back one frame"), {Qt::Key_Left}, "step-back"},
                          [this] { m_playback.step(-1); });
    play = makeAction(this, {tr("&Play"), tr("Play or pause"), {Qt::Key_Space}, "play"},
                      [this] { m_playback.setPlaying(!m_playback.isPlaying()); });
    stepForward = makeAction(this, {tr("Step &Forward"), tr("Go on one frame"), {Qt::Key_Right}, "step-forward"},
                             [this] { m_playback.step(1); });
    nextKey = makeAction(this, {tr("Next Key"), tr("Go to the selection's next key"), {Qt::Key_Period}, "next-key"},
                         [this] { jumpToKey(1); });
    toEnd = makeAction(this, {tr("To &End"), tr("Go to the last frame, or the out mark"), {Qt::Key_End}, "to-end"},
                       [this] { m_playback.goToEnd(); });
    loop = makeToggle(this, {tr("&Loop"), tr("Start again at the end"), {Qt::Key_L}, "loop"}, m_playback.loops(),
                      [this](bool on) { m_playback.setLoops(on); });

    play->setAutoRepeat(false);
    connect(&m_playback, &Playback::loopsChanged, loop, &QAction::setChecked);
    connect(&m_playback, &Playback::playingChanged, this, [this](bool playing) {
        play->setText(playing ? tr("&Pause") : tr("&Play"));
        play->setToolTip(playing ? tr("Pause (Space)") : tr("Play (Space)"));
        play->setIcon(common::icon(playing ? "pause" : "play"));
    });
}

void TransportActions::makeTimingActions(QWidget *dialogParent)
{
    document::Document &document = m_workspace.document();
    markIn = makeAction(
        this, {tr("Mark &In"), tr("Start playback and export at the playhead"), {Qt::Key_I}, "mark-in"},
        [this, &document] { document.apply(tr("Mark In"), edit::setInMark(document.scene(), m_workspace.time())); });
    markOut = makeAction(
        this, {tr("Mark &Out"), tr("End playback and export at the playhead"), {Qt::Key_O}, "mark-out"},
        [this, &document] { document.apply(tr("Mark Out"), edit::setOutMark(document.scene(), m_workspace.time())); });
    clearMarks = makeAction(
        this, {tr("&Clear Marks"), tr("Play and export the whole animation"), {Qt::SHIFT | Qt::Key_O}}, [&document] {
            document.apply(tr("Clear Marks"), edit::setOutMark(edit::setInMark(document.scene(), {}), {}));
        });
    setLength = makeAction(this, {tr("Set Le&ngth…"), tr("Set how many seconds the animation lasts")},
                           [this, dialogParent] { askForLength(m_workspace, dialogParent); });
    setFps = makeAction(this, {tr("Set FPS…"), tr("Set the frames per second; keys stay at their seconds")},
                        [this, dialogParent] { askForFps(m_workspace, dialogParent); });

    const auto showTiming = [this] {
        const Timing &timing = m_workspace.scene().timing();
        clearMarks->setEnabled(timing.in || timing.out);
        setLength->setIconText(tr("%1 s").arg(std::round(timing.length * 100) / 100));
        setFps->setIconText(tr("%1 fps").arg(timing.fps));
    };
    setLength->setToolTip(tr("Set Length"));
    setFps->setToolTip(tr("Set FPS"));
    connect(&document, &document::Document::sceneChanged, this, showTiming);
    showTiming();
}

void TransportActions::fillMenu(QMenu &menu) const
{
    menu.addActions({play, loop});
    menu.addSeparator();
    menu.addActions({toStart, previousKey, stepBack, stepForward, nextKey, toEnd});
    menu.addSeparator();
    menu.addActions({markIn, markOut, clearMarks});
    menu.addSeparator();
    menu.addActions(m_annotations);
    menu.addSeparator();
    menu.addActions({setLength, setFps});
}

void TransportActions::makeAnnotationActions()
{
    document::Document &document = m_workspace.document();
    const auto jump = [this](int direction) {
        std::vector<double> times;
        for (const scene::Marker &marker : m_workspace.scene().annotations().markers)
            times.push_back(marker.time);
        if (!jumpTo(std::move(times), direction))
            emit m_workspace.message(direction < 0 ? tr("There is no earlier marker.")
                                                   : tr("There is no later marker."));
    };
    QAction *mute = makeToggle(this, {tr("Mute Sound"), tr("Leave the sound out of playback and of videos")}, false,
                               [&document](bool on) {
                                   std::optional<scene::Sound> sound = document.committedScene().annotations().sound;
                                   if (sound)
                                       sound->muted = on;
                                   document.apply(on ? tr("Mute Sound") : tr("Unmute Sound"),
                                                  edit::setSound(document.committedScene(), sound));
                               });
    QAction *remove = makeAction(this, {tr("Remove Sound"), tr("Take the sound out of the scene")}, [&document] {
        document.apply(tr("Remove Sound"), edit::setSound(document.committedScene(), {}));
    });
    m_annotations = {
        makeAction(this,
                   {tr("Add &Marker"),
                    tr("Name the moment at the playhead. While it plays, tap this to the beat"),
                    {Qt::SHIFT | Qt::Key_M}},
                   [this, &document] {
                       document.apply(tr("Add Marker"), edit::addMarker(document.committedScene(), m_workspace.time()));
                   }),
        makeAction(this, {tr("Previous Marker"), tr("Go to the previous marker"), {Qt::CTRL | Qt::Key_Comma}},
                   [jump] { jump(-1); }),
        makeAction(this, {tr("Next Marker"), tr("Go to the next marker"), {Qt::CTRL | Qt::Key_Period}},
                   [jump] { jump(1); }),
        mute, remove};

    const auto showSound = [&document, mute, remove] {
        const std::optional<scene::Sound> &sound = document.scene().annotations().sound;
        mute->setChecked(sound && sound->muted);
        mute->setEnabled(sound.has_value());
        remove->setEnabled(sound.has_value());
    };
    connect(&document, &document::Document::sceneChanged, this, showSound);
    showSound();
}

bool TransportActions::jumpTo(std::vector<double> times, int direction)
{
    m_playback.setPlaying(false);
    if (direction < 0)
        std::ranges::reverse(times);
    const auto found =
        std::ranges::find_if(times, [&](double time) { return direction * (time - m_workspace.time()) > sameTime; });
    if (found != times.end())
        m_workspace.setTime(*found);
    return found != times.end();
}

void TransportActions::jumpToKey(int direction)
{
    if (!jumpTo(keyTimes(m_workspace), direction))
        emit m_workspace.message(direction < 0 ? tr("There is no earlier key.") : tr("There is no later key."));
}

} // namespace marey::timeline
