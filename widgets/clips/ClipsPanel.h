#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

class QLabel;

namespace marey::clips {

class ClipList;
class GaitList;

/// The current character's library of clips, and the commands on it.
class ClipsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit ClipsPanel(document::Workspace &workspace, QWidget *parent = nullptr);

signals:
    /// The playhead has been put at the start of a clip.
    void played();
    void importWanted(const marey::NodeId &character);

private:
    QLayout *makeCommands();
    void refresh();
    void enableCommands();
    scene::Scene committed() const;
    /// Choosing a clip plays it, so a command that is about what played before must start from there.
    scene::Scene beforeChoosing() const;

    /// As playAlone, but arranged strips are left as they are, and only the playhead moves.
    void play();
    void playAlone();
    void goToChosen();
    void trim();
    /// For an edit that adds a clip, which is then chosen. Returns whether there was an edit.
    bool add(const QString &step, const Result<scene::Scene> &edited);

    document::Workspace &m_workspace;
    NodeId m_character;
    ClipList *m_list;
    GaitList *m_gaits;
    QLabel *m_hint;
    QList<QAction *> m_characterCommands;
    /// The scene before and after the last click that played a clip.
    std::optional<std::pair<scene::Scene, scene::Scene>> m_lastPlay;
};

} // namespace marey::clips
