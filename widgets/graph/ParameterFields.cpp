#include "widgets/graph/ParameterFields.h"

#include "model/edit/keys/Curves.h"
#include "model/eval/curves/CompiledCurve.h"
#include "model/eval/curves/Formulas.h"
#include "widgets/common/FormulaField.h"
#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

namespace marey::graph {

using namespace scene;

ParameterFields::ParameterFields(GraphModel &model, QWidget *parent) : QWidget(parent), m_model(model)
{
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    connect(&model, &GraphModel::changed, this, &ParameterFields::follow);
    follow();
}

void ParameterFields::follow()
{
    const std::vector<ChannelRef> channels = m_model.selectedCurves();
    const CurvePtr curve = channels.empty() ? CurvePtr() : m_model.curve(channels.front());
    const CurveType *type = curve ? m_model.catalog().curveType(curve->type) : nullptr;
    if (std::exchange(m_type, type) != type) {
        m_fields.clear();
        for (QWidget *field : findChildren<QWidget *>(Qt::FindDirectChildrenOnly)) {
            field->disconnect(this);
            field->hide();
            field->deleteLater();
        }
        for (std::size_t i = 0; type && i < type->info.parameters.size(); ++i)
            m_fields.push_back(addField(type->info.parameters[i]));
    }
    for (std::size_t i = 0; i < m_fields.size(); ++i)
        m_fields[i](eval::curveParameter(*curve, type->info.parameters[i]));
    setVisible(!m_fields.empty());
}

ParameterFields::Show ParameterFields::addField(const PropertySpec &spec)
{
    if (componentCount(spec.type) > 0)
        return addNumberFields(spec);
    const auto add = [&](auto *field) {
        field->setObjectName(spec.key);
        field->setStatusTip(spec.help);
        layout()->addWidget(field);
        return field;
    };
    if (spec.type == PropertyType::Bool) {
        QCheckBox *box = add(new QCheckBox(spec.label, this));
        connect(box, &QCheckBox::clicked, this, [this, &spec](bool on) { set(spec, on); });
        return [box](const Value &value) { box->setChecked(std::get<bool>(value)); };
    }
    if (spec.type == PropertyType::Choice) {
        QComboBox *box = add(new QComboBox(this));
        box->addItems(spec.choices);
        connect(box, &QComboBox::textActivated, this, [this, &spec](const QString &text) { set(spec, text); });
        return [box](const Value &value) { box->setCurrentText(std::get<QString>(value)); };
    }
    common::FormulaField *line =
        add(new common::FormulaField([&spec](const QString &text) { return eval::whyWrongFormula(spec, text); }, this));
    line->setPlaceholderText(spec.label);
    line->setMinimumWidth(200);
    line->setFocusPolicy(Qt::ClickFocus);
    connect(line, &common::FormulaField::accepted, this, [this, &spec](const QString &text) { set(spec, text); });
    connect(line, &common::FormulaField::accepted, this, &ParameterFields::formulaTyped);
    connect(line, &common::FormulaField::refused, this, [this, &spec](const QString &why) {
        emit m_model.workspace().message(tr("%1 not changed: %2.").arg(spec.label, why));
    });
    connect(&m_model, &GraphModel::channelsChosen, line, &common::FormulaField::revert);
    return [line](const Value &value) { line->showValue(std::get<QString>(value)); };
}

ParameterFields::Show ParameterFields::addNumberFields(const PropertySpec &spec)
{
    const auto shown = std::make_shared<Value>(spec.defaultValue);
    std::vector<common::NumberField *> fields;
    for (int part = 0; part < componentCount(spec.type); ++part) {
        auto *field = fields.emplace_back(new common::NumberField(this));
        field->setObjectName(channelName(spec, part));
        field->setTag(part == 0 ? spec.label : componentName(spec.type, part).toUpper(), common::colors::dimText);
        field->setUnit(spec.unit);
        field->setStatusTip(spec.help);
        field->setSingleStep(spec.type == PropertyType::Integer ? 1 : 0.1);
        field->setFocusPolicy(Qt::ClickFocus);
        field->setFixedWidth(124);
        layout()->addWidget(field);
        connect(field, &common::NumberField::edited, this, [this, &spec, shown, part](double number, bool stepped) {
            set(spec, withComponent(*shown, part, number), stepped);
        });
    }
    return [shown, fields](const Value &value) {
        *shown = value;
        for (int part = 0; part < std::ssize(fields); ++part)
            fields[part]->showValue(component(value, part));
    };
}

void ParameterFields::set(const PropertySpec &spec, const Value &value, bool stepped)
{
    if (const QString why = whyInvalid(spec, value); !why.isEmpty()) {
        emit m_model.workspace().message(spec.label + ' ' + why + '.');
        follow();
        return;
    }
    const Scene changed =
        edit::setCurveParameter(m_model.scene(), m_model.selectedCurves(), m_type->info.id, spec, value);
    m_model.workspace().document().apply(tr("Set %1").arg(spec.label), changed, stepped ? "curve " + spec.key : "");
}

} // namespace marey::graph
