#pragma once

#include "model/document/Jobs.h"
#include "model/document/Workspace.h"
#include "model/eval/characters/Check.h"

#include <QTimer>

namespace marey::document {

/// Whether the scenes differ in nothing but their in and out marks.
bool equalButForMarks(const scene::Scene &a, const scene::Scene &b);

/// What is wrong with the current character's motion. While it is open, it checks again on another thread after each
/// edit; while it is closed it does no work. All views of a workspace share one.
class Problems : public QObject
{
    Q_OBJECT

public:
    static Problems &of(Workspace &workspace);

    bool isOpen() const { return m_isOpen; }
    /// Closing cancels a check that is under way.
    void setOpen(bool open);
    const eval::CheckOptions &options() const { return m_options; }
    void setOptions(const eval::CheckOptions &options);

    /// The last that was current, so that selecting something else does not empty the list. Empty if there is none.
    const NodeId &character() const { return m_character; }
    /// The character's latest, which may be from before an edit; empty until there is one.
    const eval::CheckReport &report() const { return m_report; }
    /// Whether the report, or the failure, is of the scene and the options as they are now.
    bool isUpToDate() const { return m_checked.has_value(); }
    /// Why the character could not be checked; empty if it could.
    const QString &failure() const { return m_failure; }
    /// The user's, or else those last detected.
    std::vector<scene::Contact> contacts() const;
    bool hasOwnContacts() const { return static_cast<bool>(ownContacts()); }

    /// Selects the joint of one of the report's findings, and goes to its first frame.
    void visit(int finding);

signals:
    /// Anything above changed.
    void changed();
    void visited(int finding);

private:
    explicit Problems(Workspace &workspace);

    scene::Contacts ownContacts() const;
    void follow();
    void outdate();
    void check();

    Workspace &m_workspace;
    bool m_isOpen = false;
    eval::CheckOptions m_options;
    NodeId m_character;
    eval::CheckReport m_report;
    QString m_failure;
    std::optional<scene::Scene> m_checked;
    /// The scene that is being checked.
    std::optional<scene::Scene> m_checking;
    /// Lets a run of edits end first.
    QTimer m_pause;
    /// Not the document's, since a check is nothing to wait for or to ask about on closing.
    Jobs m_jobs;
};

} // namespace marey::document
