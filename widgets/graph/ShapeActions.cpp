#include "widgets/graph/ShapeActions.h"

#include "model/document/SelectedChannels.h"
#include "model/edit/keys/KeyShapes.h"
#include "model/edit/keys/KeyTransforms.h"
#include "widgets/common/Actions.h"

namespace marey::graph {

using namespace scene;

namespace {

/// Those on curves that show their shapes.
edit::KeySet shapeableKeys(const GraphModel &model, edit::KeySet keys)
{
    std::erase_if(keys, [&](const auto &entry) {
        const CurveType *type = model.catalog().curveType(model.curve(entry.first)->type);
        return !type || !type->info.usesSlopes;
    });
    return keys;
}

} // namespace

ShapeActions::ShapeActions(GraphModel &model, QObject *parent) : QObject(parent), m_model(model)
{
    makeLeavingActions();
    makeHandleActions();
    makeEaseActions();
    connect(&model, &GraphModel::changed, this, &ShapeActions::updateState);
    updateState();
}

void ShapeActions::makeLeavingActions()
{
    const std::array<common::ActionSpec, 3> specs{{
        {tr("Smooth Keys"),
         tr("The selected keys, or else all under the selection, run on smoothly to the next"),
         {Qt::SHIFT | Qt::Key_E}},
        {tr("Linear Keys"),
         tr("The selected keys, or else all under the selection, run straight to the next"),
         {Qt::SHIFT | Qt::Key_L}},
        {tr("Stepped Keys"),
         tr("The selected keys, or else all under the selection, hold until the next"),
         {Qt::SHIFT | Qt::Key_S}},
    }};
    for (const common::ActionSpec &spec : specs) {
        const auto leaves = static_cast<Leaving>(m_leavings.size());
        m_leavings << common::makeToggle(this, spec, false, [this, leaves, step = spec.text](bool) {
            const edit::KeySet &selected = m_model.selectedKeys();
            const edit::KeySet keys = shapeableKeys(
                m_model, selected.empty() ? edit::allKeys(m_model.scene(),
                                                          document::keyedChannelsUnderSelection(m_model.workspace()))
                                          : selected);
            emit m_model.workspace().message(keys.empty() ? tr("Select some keys of a Hermite curve.")
                                                          : tr("%1: %2 of them.").arg(step).arg(edit::countKeys(keys)));
            apply(step, edit::setLeaving(m_model.scene(), keys, leaves));
        });
    }
}

void ShapeActions::makeHandleActions()
{
    const std::array<common::ActionSpec, 5> specs{{
        {tr("&Automatic"), tr("Smooth slopes that never overshoot")},
        {tr("&Flat"), tr("Level on both sides")},
        {tr("&Linear"), tr("Pointing at the neighbouring keys: a sharp corner, as in a bounce")},
        {tr("Ali&gned"), tr("Set by hand, both on one line")},
        {tr("&Broken"), tr("Set by hand, each on its own; or hold Ctrl while dragging a handle")},
    }};
    for (const common::ActionSpec &spec : specs) {
        const auto handles = static_cast<Handles>(m_handles.size());
        m_handles << common::makeToggle(this, spec, false, [this, handles](bool) {
            apply(tr("Set Handles"),
                  edit::setHandles(m_model.scene(), m_model.context(), m_model.selectedKeys(), handles));
        });
    }
    m_weighted = common::makeToggle(
        this, {tr("&Weighted"), tr("A handle's length counts too: a longer one pulls the curve further")}, false,
        [this](bool on) {
            apply(tr("Weight Handles"),
                  edit::setWeighted(m_model.scene(), shapeableKeys(m_model, m_model.selectedKeys()), on));
        });
}

void ShapeActions::makeEaseActions()
{
    const std::array<std::pair<common::ActionSpec, edit::Ease>, 6> eases{{
        {{tr("Slow &Start"), tr("Gathers speed from rest, as a thing that falls")}, {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}}},
        {{tr("Slow &End"), tr("Loses speed until it rests, as a thing that is thrown up")},
         {{1.0 / 3, 2.0 / 3}, {2.0 / 3, 1}}},
        {{tr("Slow Start &and End"), tr("From rest to rest")}, {{0.45, 0}, {0.55, 1}}},
        {{tr("S&nappy"), tr("Lingers at both keys, and is quick between them")}, {{0.8, 0}, {0.2, 1}}},
        {{tr("An&ticipate"), tr("Draws back before it sets off")}, {{0.4, -0.5}, {0.65, 1}}},
        {{tr("&Overshoot"), tr("Goes past the next key, and settles back")}, {{0.35, 0}, {0.6, 1.5}}},
    }};
    for (const auto &[spec, shape] : eases) {
        m_eases << common::makeAction(this, spec, [this, ease = shape] {
            apply(tr("Ease Keys"), edit::setEase(m_model.scene(), m_model.context(),
                                                 shapeableKeys(m_model, m_model.selectedKeys()), ease));
        });
    }
}

void ShapeActions::apply(const QString &step, const Scene &edited)
{
    m_model.workspace().document().apply(step, edited);
    updateState();
}

void ShapeActions::fillMenu(QMenu &menu) const
{
    menu.addActions({m_leavings.rbegin(), m_leavings.rend()});
    QMenu &handles = *menu.addMenu(tr("&Handles"));
    handles.addActions(m_handles);
    handles.addSeparator();
    handles.addAction(m_weighted);
    menu.addMenu(tr("&Ease"))->addActions(m_eases);
}

void ShapeActions::updateState()
{
    std::set<Handles> handles;
    std::set<Leaving> leavings;
    bool areWeighted = true;
    for (const auto &[channel, times] : shapeableKeys(m_model, m_model.selectedKeys())) {
        const CurvePtr curve = m_model.curve(channel);
        for (const double time : times) {
            const Key &key = curve->keys[*curve->keyAt(time)];
            handles.insert(key.handles);
            leavings.insert(key.leaves);
            areWeighted = areWeighted && key.isWeighted();
        }
    }
    for (QAction *action : m_handles + m_eases + QList{m_weighted})
        action->setEnabled(!handles.empty());
    for (int at = 0; at < m_handles.size(); ++at)
        m_handles[at]->setChecked(handles == std::set{static_cast<Handles>(at)});
    for (int at = 0; at < m_leavings.size(); ++at)
        m_leavings[at]->setChecked(leavings == std::set{static_cast<Leaving>(at)});
    m_weighted->setChecked(!handles.empty() && areWeighted);
}

} // namespace marey::graph
