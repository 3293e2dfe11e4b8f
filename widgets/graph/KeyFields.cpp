#include "widgets/graph/KeyFields.h"

#include "model/edit/keys/KeyTransforms.h"
#include "model/eval/curves/ChannelFunction.h"
#include "widgets/common/Theme.h"

#include <QHBoxLayout>

namespace marey::graph {

using common::NumberField;
using namespace scene;

KeyFields::KeyFields(GraphModel &model, QWidget *parent)
    : QWidget(parent), m_model(model), m_time(new NumberField(this)), m_value(new NumberField(this))
{
    m_time->setObjectName("keyTime");
    m_time->setStatusTip(tr("The time of the first selected key; the others move with it"));
    m_value->setObjectName("keyValue");
    m_value->setStatusTip(
        tr("The value of the first selected key; a new one, or a change such as +=1, is given to all"));
    m_value->setTag(tr("Value"), common::colors::dimText);
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    for (NumberField *field : {m_time, m_value}) {
        field->setMinimumWidth(64);
        field->setMaximumWidth(field == m_time ? 104 : 116);
        field->setFocusPolicy(Qt::ClickFocus);
        row->addWidget(field);
        connect(field, &NumberField::refused, &model.workspace(), &document::Workspace::message);
    }
    m_time->setTimeScale([this] {
        const double fps = m_model.scene().timing().fps;
        return m_unit == common::TimeUnit::Frames ? common::TimeScale::frames(fps) : common::TimeScale::seconds(fps);
    });
    connect(m_time, &NumberField::edited, this, &KeyFields::setTime);
    connect(m_value, &NumberField::edited, this, &KeyFields::setValue);
    connect(&model, &GraphModel::changed, this, &KeyFields::showKeys);
    setTimeUnit(m_unit);
}

void KeyFields::setTimeUnit(common::TimeUnit unit)
{
    m_unit = unit;
    m_time->setTag(unit == common::TimeUnit::Frames ? tr("Frame") : tr("Time"), common::colors::dimText);
    m_time->setSingleStep(unit == common::TimeUnit::Frames ? 1 : 0.1);
    showKeys();
}

double KeyFields::timeScale() const
{
    return m_unit == common::TimeUnit::Frames ? m_model.scene().timing().fps : 1;
}

void KeyFields::showKeys()
{
    const edit::KeySet &keys = m_model.selectedKeys();
    setVisible(!keys.empty());
    if (keys.empty())
        return;
    const auto &[channel, times] =
        *std::ranges::min_element(keys, {}, [](const auto &of) { return *of.second.begin(); });
    const eval::ChannelFunction function(m_model.scene(), m_model.context(), channel);
    const Key &key = function.source()->keys[*function.source()->keyAt(*times.begin())];
    m_time->showValue(key.time * timeScale());
    m_value->showValue(function.base(key.time) + key.value);
}

void KeyFields::setTime(double shown, bool stepped)
{
    const edit::KeySet &keys = m_model.selectedKeys();
    if (!keys.empty()) {
        m_model.apply(tr("Move Keys"),
                      edit::moveKeys(m_model.scene(), keys, shown / timeScale() - edit::timeSpan(keys).min),
                      stepped ? "key time" : "");
    }
}

void KeyFields::setValue(double /*value*/, bool stepped)
{
    const Scene scene = m_model.scene();
    std::map<ChannelRef, eval::ChannelFunction> functions;
    const auto set = [&](const ChannelRef &channel, Key &key) {
        const double base =
            functions.try_emplace(channel, scene, m_model.context(), channel).first->second.base(key.time);
        key.value = m_value->editOf(base + key.value) - base;
    };
    m_model.apply(tr("Set Key Value"), edit::changeKeys(scene, m_model.selectedKeys(), set),
                  stepped ? "key value" : "");
}

} // namespace marey::graph
