#include "widgets/inspector/NumberRow.h"

#include "widgets/common/NumberField.h"
#include "widgets/common/Theme.h"
#include "widgets/common/ValueSlider.h"
#include "widgets/inspector/KeyButton.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/PartNames.h"
#include "widgets/inspector/Wording.h"

#include <QStyle>

#include <cmath>

namespace marey::inspector {

using common::ValueSlider;
using document::ChannelState;
using scene::PropertyType;

NumberRow::NumberRow(const Subject &subject, const scene::ChannelSpec &channel, QWidget *parent)
    : QWidget(parent),
      m_subject(subject),
      m_channel(channel),
      m_spec(subject.kind.propertyOf(channel)),
      m_field(new common::NumberField)
{
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(m_field);
    setUpField();
    if (m_spec.type == PropertyType::Range)
        return;
    if (m_spec.slider || m_spec.type == PropertyType::Color)
        addSlider(m_spec.slider.value_or(Interval{0, 1}));
    if (!scene::isAnimatable(m_spec)) {
        layout->setContentsMargins(0, 0, keyButtonWidth + gap, 0);
        return;
    }
    m_key = new KeyButton;
    m_key->setObjectName(channel.name);
    m_key->setAccessibleName(tr("Key %1").arg(channel.label));
    layout->addWidget(m_key);
    connect(m_key, &KeyButton::clicked, this, &NumberRow::toggleKey);
}

NumberRow::~NumberRow() = default;

void NumberRow::setUpField()
{
    const auto [standIn, whole] = wordingOf(m_subject.kind, m_spec);
    const bool angle = m_spec.unit == "°";
    const bool fine = m_spec.sliderScale == plugin::SliderScale::Logarithmic;
    m_field->setObjectName(m_channel.name);
    m_field->setAccessibleName(m_channel.label);
    m_field->setStatusTip(
        tr("Type a value, a sum or a change such as +=0.5, then Enter  ·  Up, Down: step  ·  Esc: cancel"));
    m_field->setRange(m_spec.valid.min, m_spec.valid.max);
    m_field->setUnit(m_spec.unit);
    m_field->setSingleStep(whole || angle ? 1 : 0.01);
    const int shown = whole ? 0 : angle ? 2 : 3;
    if (m_spec.type == PropertyType::Range) {
        m_field->setShownDecimals(0, shown);
        m_field->setOpenEnd(m_channel.component == 0 ? Interval().min : Interval().max);
        m_field->setStatusTip(m_channel.component == 0 ? tr("The least value; empty the field for no limit")
                                                       : tr("The greatest value; empty the field for no limit"));
    } else {
        m_field->setShownDecimals(shown, fine && !whole ? 6 : shown);
        const QString tag = partNames(m_spec).tags.value(m_channel.component);
        m_field->setTag(tag, common::channelColor(m_spec.key + '.' + tag.toLower()));
    }
    if (standIn)
        m_field->setOpenEnd(standIn->first, standIn->second);
    if (m_spec.unit == u"s")
        m_field->setTimeScale([this] { return common::TimeScale::seconds(m_subject.workspace.scene().timing().fps); });
    connect(m_field, &common::NumberField::edited, this, &NumberRow::type);
    connect(m_field, &common::NumberField::refused, &m_subject.workspace, &document::Workspace::message);
}

void NumberRow::addSlider(Interval travel)
{
    m_slider = new ValueSlider(travel, m_spec.sliderScale);
    m_slider->setObjectName(m_channel.name);
    m_field->setFixedWidth(fontMetrics().horizontalAdvance("X -000.000 m") + 14);
    layout()->addWidget(m_slider);
    connect(m_slider, &ValueSlider::dragged, this, [this](double number) {
        if (!m_drag) {
            endTyping(*this);
            m_drag = std::make_unique<NumberEdit>(m_subject, m_spec);
        }
        m_drag->preview({{channel(), wordingOf(m_subject.kind, m_spec).isWhole ? std::round(number) : number}});
    });
    connect(m_slider, &ValueSlider::dragFinished, this, [this] {
        if (const auto drag = std::move(m_drag))
            drag->commit();
    });
    connect(m_slider, &ValueSlider::dragCancelled, this, [this] { m_drag.reset(); });
}

bool NumberRow::isAnimated() const
{
    return m_key && m_key->state() != ChannelState::Still;
}

void NumberRow::refresh()
{
    if (m_key)
        m_key->setState(m_subject.workspace.state(channel()));
    const double value =
        isAnimated() ? m_subject.workspace.value(channel()) : m_subject.kind.stillValue(*m_subject.node(), m_channel);
    m_field->showValue(value);
    if (m_slider)
        m_slider->showValue(value);
    const bool held = m_key && m_key->state() == ChannelState::Held;
    if (m_field->property("held").toBool() != held) {
        m_field->setProperty("held", held);
        m_field->style()->unpolish(m_field);
        m_field->style()->polish(m_field);
        m_field->update();
    }
}

void NumberRow::abandon()
{
    m_field->cancelTyping();
    if (m_slider)
        m_slider->cancelDrag();
}

void NumberRow::type(double number, bool stepped)
{
    const scene::Node *node = m_subject.node();
    if (!node)
        return;
    const QString why =
        scene::whyInvalid(m_spec, scene::withComponent(node->value(m_spec), m_channel.component, number));
    if (why.isEmpty()) {
        NumberEdit edit(m_subject, m_spec);
        document::ChannelValues values{{channel(), number}};
        for (const NodeId &id : m_subject.targets())
            values.try_emplace({id, m_channel.name}, m_field->editOf(m_subject.workspace.value({id, m_channel.name})));
        edit.preview(values);
        // A run of steps on one number at one frame is one undo step.
        const QString run = QString::number(m_subject.workspace.time(), 'f') + ' ' + m_channel.name + ' ';
        edit.commit(stepped ? run + m_subject.id.text() : QString());
    } else {
        emit m_subject.workspace.message(tr("%1 %2.").arg(m_spec.label, why));
    }
    if (m_subject.node())
        refresh();
}

void NumberRow::toggleKey()
{
    // Decided first: with auto-key on, the typing that ends below makes a key that this click must not delete.
    const bool remove = m_key->state() == ChannelState::KeyedHere && !m_field->isTyping();
    endTyping(*this);
    m_subject.setKeyed(m_channel.name, !remove);
}

} // namespace marey::inspector
