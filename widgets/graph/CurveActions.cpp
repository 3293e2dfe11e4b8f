#include "widgets/graph/CurveActions.h"

#include "model/edit/keys/Curves.h"
#include "model/scene/Capture.h"
#include "model/scene/ExpressionType.h"
#include "widgets/common/Actions.h"

namespace marey::graph {

using namespace scene;

CurveActions::CurveActions(GraphModel &model, QObject *parent) : QObject(parent), m_model(model)
{
    addTypes();
    m_extensions = {addExtension(tr("&Wrap Curve"),
                                 tr("Join the last key to the first, so that the whole animation loops"),
                                 Extension::Wrap),
                    addExtension(tr("&Repeat"), tr("Repeat the span from the first key to the last"), Extension::Cycle),
                    addExtension(tr("Repeat with &Offset"), tr("Repeat, each time carrying on from the last value"),
                                 Extension::Offset)};

    m_mute = addSetting(
        tr("&Mute"), tr("Keep the keys, but switch off their effect"), tr("Mute"),
        [](const Curve &curve) { return curve.muted; }, [](Curve &curve, bool on) { curve.muted = on; });
    m_mute->setShortcut(Qt::Key_M);
    m_merge = common::makeAction(
        this, {tr("Merge Offsets &into Capture"), tr("Add the keys into the captured samples, and remove them")},
        [this] {
            m_model.apply(tr("Merge Offsets"),
                          {edit::mergeOffsets(m_model.scene(), m_model.context(), m_model.selectedCurves())});
        });
    m_clear =
        common::makeAction(this, {tr("De&lete Curve"), tr("Remove all of the curves' keys; captured samples stay")},
                           [this] { deleteCurves(); });
    connect(&model, &GraphModel::changed, this, &CurveActions::updateState);
    updateState();
}

void CurveActions::addTypes()
{
    for (const CurveType &type : m_model.catalog().curveTypes()) {
        const QString id = type.info.id;
        if (id == expressionType().id)
            continue;
        m_types << addSetting(
            QString(type.info.label).replace('&', "&&"), type.info.description, tr("Set Curve Type"),
            [id](const Curve &curve) { return curve.type == id; }, [id](Curve &curve, bool) { curve.type = id; });
    }
    m_expression =
        common::makeToggle(this, {expressionType().label, expressionType().description}, false, [this](bool) {
            document::Workspace &workspace = m_model.workspace();
            workspace.document().apply(
                tr("Set Curve Type"),
                edit::useExpressions(m_model.scene(), m_model.context(), expressionTargets(), workspace.time()));
            updateState();
        });
    m_settings.emplace_back(m_expression, isExpression);
    m_types << m_expression;
    std::ranges::sort(m_types, {}, [](const QAction *action) { return action->text().toLower(); });
}

std::vector<ChannelRef> CurveActions::expressionTargets() const
{
    const std::vector<ChannelRef> curves = m_model.selectedCurves();
    return curves.empty() ? m_model.channels() : curves;
}

void CurveActions::deleteCurves()
{
    const std::vector<ChannelRef> channels = m_model.selectedCurves();
    Scene result = edit::removeKeys(m_model.scene(), m_model.context(), edit::allKeys(m_model.scene(), channels));
    // An expression outlives its keys.
    for (const ChannelRef &channel : channels)
        result = edit::setCurve(result, channel, {});
    m_model.apply(tr("Delete Curve"), {result});
}

QAction *CurveActions::addSetting(const QString &text, const QString &tip, const QString &stepName,
                                  std::function<bool(const Curve &)> has, const std::function<void(Curve &, bool)> &set)
{
    QAction *action = common::makeToggle(this, {text, tip}, false, [this, stepName, set](bool on) {
        const auto change = [&](Curve &curve) { set(curve, on); };
        m_model.workspace().document().apply(stepName,
                                             edit::changeCurves(m_model.scene(), m_model.selectedCurves(), change));
        updateState();
    });
    m_settings.emplace_back(action, std::move(has));
    return action;
}

QAction *CurveActions::addExtension(const QString &text, const QString &tip, Extension extension)
{
    return addSetting(
        text, tip, QString(text).remove('&'), [extension](const Curve &curve) { return curve.extension == extension; },
        [extension](Curve &curve, bool on) { curve.extension = on ? extension : Extension::Hold; });
}

void CurveActions::fillMenu(QMenu &menu) const
{
    menu.addMenu(tr("Curve T&ype"))->addActions(m_types);
    menu.addSeparator();
    menu.addActions(m_extensions);
    menu.addSeparator();
    menu.addActions({m_mute, m_merge, m_clear});
}

void CurveActions::updateState()
{
    const std::vector<ChannelRef> channels = m_model.selectedCurves();
    for (const auto &setting : m_settings) {
        const auto has = [&](const ChannelRef &channel) { return setting.second(*m_model.curve(channel)); };
        setting.first->setEnabled(!channels.empty());
        setting.first->setChecked(!channels.empty() && std::ranges::all_of(channels, has));
    }
    m_expression->setEnabled(!expressionTargets().empty());
    m_clear->setEnabled(!channels.empty());
    m_merge->setEnabled(std::ranges::any_of(channels, [&](const ChannelRef &channel) {
        return isCaptured(m_model.scene(), channel) && !m_model.curve(channel)->muted;
    }));
}

} // namespace marey::graph
