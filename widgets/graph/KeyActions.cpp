#include "widgets/graph/KeyActions.h"

#include "model/document/SelectedChannels.h"
#include "model/edit/keys/KeyTransforms.h"
#include "widgets/common/Actions.h"
#include "widgets/graph/KeyClipboard.h"
#include "widgets/graph/ScaleDialog.h"

#include <QApplication>

namespace marey::graph {

using common::makeAction;
using namespace scene;

KeyActions::KeyActions(GraphModel &model, QWidget &panel)
    : QObject(&panel), m_model(model), m_panel(panel), m_shapes(new ShapeActions(model, this))
{
    m_setKey =
        makeAction(this, {tr("Set &Key"), tr("Key the selected channels at the playhead"), {Qt::Key_K}, "key-add"},
                   [this] { setKey(); });
    makeEditActions();
    makeStyleActions();
    for (QAction *action : {m_delete, m_selectAll, m_cut, m_copy, m_paste, m_pasteRelative}) {
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        panel.addAction(action);
    }
    connect(&model, &GraphModel::changed, this, &KeyActions::updateState);
    updateState();
}

void KeyActions::makeEditActions()
{
    const auto copy = [this] {
        putOnClipboard(edit::copyKeys(m_model.scene(), m_model.context(), m_model.selectedKeys()));
    };
    m_delete =
        makeAction(this, {tr("&Delete Keys"), tr("Remove the selected keys"), {Qt::Key_Delete, Qt::Key_Backspace}},
                   [this] { remove(tr("Delete Keys")); });
    m_selectAll =
        makeAction(this, {tr("Select &All Keys"), tr("Select every key that is shown"), {QKeySequence::SelectAll}},
                   [this] { m_model.selectKeys(edit::allKeys(m_model.scene(), m_model.channels())); });
    m_cut = makeAction(this, {tr("Cu&t Keys"), tr("Copy the selected keys and remove them"), {QKeySequence::Cut}},
                       [this, copy] {
                           copy();
                           remove(tr("Cut Keys"));
                       });
    m_copy = makeAction(this, {tr("&Copy Keys"), tr("Copy the selected keys"), {QKeySequence::Copy}}, copy);
    m_paste = makeAction(this, {tr("&Paste Keys"), tr("Paste keys at the playhead"), {QKeySequence::Paste}},
                         [this] { paste(edit::Paste::Absolute); });
    m_pasteRelative = makeAction(this,
                                 {tr("Paste with Offset"),
                                  tr("Paste keys so that they go on from the values at the playhead"),
                                  {Qt::CTRL | Qt::SHIFT | Qt::Key_V}},
                                 [this] { paste(edit::Paste::Relative); });
    m_scale = makeAction(this, {tr("&Scale Keys…"), tr("Stretch the selected keys in time or value by exact factors")},
                         [this] { askForScale(m_model, &m_panel); });
    m_snap = makeAction(this, {tr("Snap Keys to &Frames"), tr("Move each selected key to its nearest frame")}, [this] {
        m_model.apply(tr("Snap Keys to Frames"), edit::snapKeysToFrames(m_model.scene(), m_model.selectedKeys()));
    });
}

void KeyActions::makeStyleActions()
{
    const auto add = [this](const common::ActionSpec &spec, bool edit::KeyStyle::*setting) {
        document::Workspace &workspace = m_model.workspace();
        m_styles << common::makeToggle(this, spec, workspace.keyStyle().*setting, [&workspace, setting](bool on) {
            edit::KeyStyle style = workspace.keyStyle();
            style.*setting = on;
            workspace.setKeyStyle(style);
        });
    };
    add({tr("&New Keys Are Stepped"), tr("Block the poses out first, and make their keys smooth later")},
        &edit::KeyStyle::isStepped);
    add({tr("Hold Corrections"),
         tr("A key on a moving capture holds until the next, instead of fading out on both sides")},
        &edit::KeyStyle::holdsCorrections);
}

void KeyActions::fillMenu(QMenu &menu) const
{
    menu.addActions({m_setKey, m_delete});
    menu.addSeparator();
    menu.addActions({m_selectAll, m_cut, m_copy, m_paste, m_pasteRelative});
    menu.addSeparator();
    menu.addActions({m_scale, m_snap});
    menu.addSeparator();
    m_shapes->fillMenu(menu);
    menu.addSeparator();
    menu.addActions(m_styles);
}

void KeyActions::updateState()
{
    const edit::KeySet &keys = m_model.selectedKeys();
    for (QAction *action : {m_delete, m_cut, m_copy, m_scale, m_snap})
        action->setEnabled(!keys.empty());
}

void KeyActions::setKey()
{
    document::Workspace &workspace = m_model.workspace();
    const bool inPanel = m_panel.isAncestorOf(QApplication::focusWidget()) && !m_model.channels().empty();
    const std::vector<ChannelRef> channels = inPanel ? m_model.channels() : document::channelsToKey(workspace);
    if (channels.empty()) {
        emit workspace.message(tr("Select a node or a channel to key."));
        return;
    }
    workspace.keyChannels(channels);
    edit::KeySet made;
    for (const ChannelRef &channel : channels)
        made[channel] = {workspace.time()};
    m_model.selectKeys(made);
}

void KeyActions::remove(const QString &name)
{
    m_model.apply(name, {edit::removeKeys(m_model.scene(), m_model.context(), m_model.selectedKeys())});
}

void KeyActions::paste(edit::Paste mode)
{
    document::Workspace &workspace = m_model.workspace();
    const std::vector<edit::CopiedCurve> copied = keysOnClipboard();
    const bool returnsHome = m_model.scope() == GraphModel::Scope::DopeSheet && workspace.selection().nodes.empty();
    const std::vector<ChannelRef> targets = returnsHome ? std::vector<ChannelRef>()
                                            : m_model.scope() == GraphModel::Scope::Curves
                                                ? document::channelsToKey(workspace)
                                                : m_model.channels();
    const edit::KeyEdit pasted = edit::pasteKeys(m_model.scene(), m_model.context(), copied, targets, workspace.time(),
                                                 mode, workspace.keyStyle());
    if (!pasted.keys.empty())
        m_model.apply(tr("Paste Keys"), pasted);
    else if (copied.empty())
        emit workspace.message(tr("There are no keys on the clipboard."));
    else
        emit workspace.message(tr("Select %1 channels to paste onto: that many were copied.").arg(copied.size()));
}

} // namespace marey::graph
