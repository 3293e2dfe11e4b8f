#include "model/document/Problems.h"

#include "model/document/MotionCommands.h"
#include "model/scene/Contacts.h"

namespace marey::document {

using namespace scene;

bool equalButForMarks(const Scene &a, const Scene &b)
{
    Timing timing = a.timing();
    timing.in = b.timing().in;
    timing.out = b.timing().out;
    return a.withTiming(timing) == b;
}

Problems &Problems::of(Workspace &workspace)
{
    auto *found = workspace.findChild<Problems *>(QString(), Qt::FindDirectChildrenOnly);
    return *(found ? found : new Problems(workspace));
}

Problems::Problems(Workspace &workspace) : QObject(&workspace), m_workspace(workspace)
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(100);
    connect(&m_pause, &QTimer::timeout, this, &Problems::check);
    connect(&workspace, &Workspace::selectionChanged, this, &Problems::follow);
    // The undo stack hears of edits, and not of the previews of a drag.
    connect(&workspace.document().undoStack(), &QUndoStack::indexChanged, this, &Problems::follow);
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_report = {};
        m_character = currentCharacter(m_workspace);
        outdate();
    });
    follow();
}

void Problems::setOpen(bool open)
{
    if (std::exchange(m_isOpen, open) == open)
        return;
    if (isUpToDate())
        emit changed();
    else
        outdate();
}

void Problems::setOptions(const eval::CheckOptions &options)
{
    if (std::exchange(m_options, options) != options)
        outdate();
}

Contacts Problems::ownContacts() const
{
    const int index = m_workspace.scene().indexOf(m_character);
    return index == Scene::noNode ? Contacts() : contactsOf(m_workspace.scene(), index, m_report.contacts);
}

std::vector<Contact> Problems::contacts() const
{
    const Contacts own = ownContacts();
    return own ? *own : m_report.contacts;
}

void Problems::visit(int finding)
{
    if (finding < 0 || finding >= std::ssize(m_report.findings))
        return;
    const eval::Finding found = m_report.findings[finding];
    emit visited(finding);
    m_workspace.setSelection({{found.joint}});
    m_workspace.setFrameNumber(found.frames.first);
}

void Problems::follow()
{
    const Scene &scene = m_workspace.document().committedScene();
    NodeId character = currentCharacter(m_workspace);
    if (character.isEmpty() && scene.find(m_character))
        character = m_character;
    const std::optional<Scene> &known = m_checked ? m_checked : m_checking;
    if (std::exchange(m_character, character) != character)
        m_report = {};
    else if (known && equalButForMarks(*known, scene))
        return;
    outdate();
}

void Problems::outdate()
{
    m_jobs.cancelAll();
    m_checked.reset();
    m_checking.reset();
    m_failure.clear();
    if (m_isOpen && !m_character.isEmpty()) {
        m_pause.start();
    } else {
        m_pause.stop();
        m_report = {};
    }
    emit changed();
}

void Problems::check()
{
    const Scene &scene = m_checking.emplace(m_workspace.document().committedScene());
    m_jobs.start(
        tr("Checking"),
        [scene, context = m_workspace.context(), character = m_character, options = m_options](Progress &progress) {
            return eval::check(scene, context, character, options, progress);
        },
        [this](Result<eval::CheckReport> report) {
            m_checked = std::exchange(m_checking, std::nullopt);
            m_failure = report.error().cause;
            m_report = report ? std::move(*report) : eval::CheckReport();
            emit changed();
        });
}

} // namespace marey::document
