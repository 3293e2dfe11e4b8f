#include "widgets/clips/ClipsPanel.h"

#include "model/document/MotionCommands.h"
#include "model/document/Refusal.h"
#include "model/edit/clips/KeysToClip.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Strips.h"
#include "model/scene/Capture.h"
#include "widgets/clips/ClipList.h"
#include "widgets/clips/GaitList.h"
#include "widgets/clips/TrimDialog.h"
#include "widgets/common/Actions.h"

#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace marey::clips {

using namespace common;
using namespace scene;

ClipsPanel::ClipsPanel(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_list(new ClipList(this)),
      m_gaits(new GaitList(workspace, this)),
      m_hint(new QLabel(this))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setMargin(16);
    m_hint->setProperty("dim", true);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_list, 1);
    column->addWidget(m_hint, 1);
    column->addWidget(m_gaits, 1);
    column->addLayout(makeCommands());

    connect(m_list, &ClipList::clicked, this, &ClipsPanel::play);
    connect(m_list, &ClipList::activated, this, &ClipsPanel::play);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        m_lastPlay.reset();
        enableCommands();
    });
    connect(m_list, &ClipList::renameWanted, this, [this](const ClipId &clip, const QString &name) {
        applyOrSay(m_workspace, tr("Rename Clip"), edit::renameClip(committed(), m_character, clip, name));
    });
    connect(&workspace, &document::Workspace::selectionChanged, this, &ClipsPanel::refresh);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const SceneChange &change) {
        if (change.hierarchy || change.captures ||
            std::ranges::count(change.nodes, change.after.indexOf(m_character)) > 0)
            refresh();
    });
    refresh();
}

QLayout *ClipsPanel::makeCommands()
{
    const auto command = [this](const QString &text, const QString &tip, const std::function<void()> &run) {
        return makeAction(this, {text, tip}, run);
    };
    QAction *alone = command(tr("Play Alone"), tr("Play the clip in place of all the strips"), [this] { playAlone(); });
    QAction *append =
        command(tr("Append Clip"), tr("Play the clip after the last strip, faded in and lined up"), [this] {
            applyOrSay(m_workspace, tr("Append Clip"),
                       edit::appendClip(beforeChoosing(), m_workspace.context(), m_character, m_list->chosen()));
        });
    QAction *rename = command(tr("Rename Clip"), tr("Give the clip the name that its exports will have"),
                              [this] { m_list->renameChosen(); });
    QAction *duplicate = command(tr("Duplicate Clip"), tr("Add a copy of the clip"), [this] {
        add(tr("Duplicate Clip"), edit::duplicateClip(committed(), m_character, m_list->chosen()));
    });
    QAction *shorten = command(tr("Trim Clip…"), tr("Keep only some of the clip's frames"), [this] { trim(); });
    QAction *remove = command(tr("Delete Clip"), tr("Delete the clip, with the strips that play it"), [this] {
        applyOrSay(m_workspace, tr("Delete Clip"), edit::deleteClip(beforeChoosing(), m_character, m_list->chosen()));
    });
    m_list->addActions({alone, append, rename, duplicate, shorten, remove});
    connect(m_list, &ClipList::deleteWanted, remove, &QAction::trigger);

    QAction *fromMarks =
        command(tr("Clip from Marks"), tr("Make a clip of the motion between the in and out marks"), [this] {
            if (add(tr("Clip from Marks"), edit::clipFromMarks(committed(), m_workspace.context(), m_character)))
                m_list->renameChosen();
        });
    QAction *import = command(tr("Import Clips…"), tr("Add the clips of other files, retargeted if they must be"),
                              [this] { emit importWanted(m_character); });
    m_characterCommands = {fromMarks, import};

    auto *grid = new QGridLayout;
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(6);
    const std::array<std::pair<QAction *, QString>, 6> buttons{{{import, tr("Import…")},
                                                                {fromMarks, tr("From Marks")},
                                                                {append, tr("Append")},
                                                                {duplicate, tr("Duplicate")},
                                                                {shorten, tr("Trim…")},
                                                                {remove, tr("Delete")}}};
    for (int place = 0; const auto &[action, text] : buttons) {
        grid->addWidget(makePushButton(action, text, this), place / 2, place % 2);
        ++place;
    }
    return grid;
}

void ClipsPanel::refresh()
{
    m_character = document::currentCharacter(m_workspace);
    m_list->setLibrary(m_workspace.scene(), m_workspace.scene().indexOf(m_character));
    m_gaits->setCharacter(m_workspace.scene().indexOf(m_character));
    const bool isEmpty = m_list->model()->rowCount() == 0;
    m_list->setVisible(!isEmpty);
    m_hint->setVisible(isEmpty);
    m_hint->setText(m_character.isEmpty() ? tr("Select a character to see its clips.")
                                          : tr("The character has no clips."));
    enableCommands();
}

void ClipsPanel::enableCommands()
{
    for (QAction *action : m_list->actions())
        action->setEnabled(!m_list->chosen().isEmpty());
    for (QAction *action : std::as_const(m_characterCommands))
        action->setEnabled(!m_character.isEmpty());
}

Scene ClipsPanel::committed() const
{
    return m_workspace.document().committedScene();
}

Scene ClipsPanel::beforeChoosing() const
{
    return m_lastPlay && m_lastPlay->second == committed() ? m_lastPlay->first : committed();
}

void ClipsPanel::play()
{
    const Node *character = m_workspace.scene().find(m_character);
    if (!character || m_list->chosen().isEmpty())
        return;
    if (edit::isArranged(*character))
        return goToChosen();
    const Scene before = committed();
    playAlone();
    if (committed() != before)
        m_lastPlay = {before, committed()};
}

void ClipsPanel::playAlone()
{
    if (applyOrSay(m_workspace, tr("Play Clip"), edit::playClip(committed(), m_character, m_list->chosen())))
        goToChosen();
}

void ClipsPanel::goToChosen()
{
    const Scene scene = committed();
    const std::vector<Strip> &strips = scene.find(m_character)->strips;
    const auto strip = std::ranges::find(strips, m_list->chosen(), &Strip::clip);
    if (strip == strips.end()) {
        emit m_workspace.message(
            tr("No strip plays this clip. Drag it to the strip lane, or right-click to play it alone."));
        return;
    }
    m_workspace.setTime(strip->start);
    emit played();
}

void ClipsPanel::trim()
{
    const NodeId character = m_character;
    const ClipPtr clip = committed().clip(m_list->chosen());
    if (const std::optional<FrameRange> frames = askForFrames(*this, *clip))
        applyOrSay(m_workspace, tr("Trim Clip"), edit::trimClip(committed(), character, clip->id, *frames));
}

bool ClipsPanel::add(const QString &step, const Result<Scene> &edited)
{
    if (!applyOrSay(m_workspace, step, edited))
        return false;
    const ClipPtr clip = libraryOf(*edited, edited->indexOf(m_character)).back();
    m_list->choose(clip->id);
    QString news = tr("Added %1.").arg(clip->name);
    for (const Diagnostic &warning : edited.warnings())
        news += tr(" Note: %1.").arg(warning.cause);
    emit m_workspace.message(news);
    return true;
}

} // namespace marey::clips
