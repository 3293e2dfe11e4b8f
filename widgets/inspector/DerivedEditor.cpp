#include "widgets/inspector/DerivedEditor.h"

#include "model/kinematics/Math.h"
#include "widgets/common/NumberField.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/NumberEdit.h"

namespace marey::inspector {

namespace {

struct Derivation {
    /// The kind of node, and its Number property.
    QString type;
    QString key;
    QString label;
    QString unit;
    QString help;
    /// Each undoes the other, and only rises or only falls.
    double (*shown)(double stored) = nullptr;
    double (*stored)(double shown) = nullptr;
};

std::vector<Derivation> derivations()
{
    constexpr double halfSensor = 12;
    return {{"camera", "fov", QObject::tr("Focal length"), "mm",
             QObject::tr("The lens that gives this field of view on a sensor 24 mm high"),
             [](double fov) { return halfSensor / std::tan(kinematics::toRadians(fov) / 2); },
             [](double length) { return 2 * kinematics::toDegrees(std::atan(halfSensor / length)); }}};
}

class DerivedEditor : public PropertyEditor
{
public:
    DerivedEditor(const Subject &subject, const scene::PropertySpec &spec, const Derivation &derivation)
        : PropertyEditor(subject, spec), m_derivation(derivation), m_field(new common::NumberField)
    {
        findChild<QLabel *>()->setText(derivation.label);
        setToolTip(derivation.help);
        const auto [least, most] = std::minmax({derivation.shown(spec.valid.min), derivation.shown(spec.valid.max)});
        m_field->setObjectName(derivation.label);
        m_field->setAccessibleName(derivation.label);
        m_field->setRange(least, most);
        m_field->setUnit(derivation.unit);
        m_field->setShownDecimals(1, 2);
        addControl(row(), m_field);
        connect(m_field, &common::NumberField::edited, this, &DerivedEditor::type);
        connect(m_field, &common::NumberField::refused, &subject.workspace, &document::Workspace::message);
    }

    void refresh() override { m_field->showValue(m_derivation.shown(subject().workspace.value(channel()))); }
    void followTime() override { refresh(); }
    void abandon() override { m_field->cancelTyping(); }

private:
    ChannelRef channel() const { return {subject().id, spec().key}; }

    void type(double number, bool stepped)
    {
        if (!subject().node())
            return;
        NumberEdit edit(subject(), spec());
        edit.preview({{channel(), m_derivation.stored(number)}});
        const QString run = QString::number(subject().workspace.time(), 'f') + ' ' + m_derivation.label + ' ';
        edit.commit(stepped ? run + subject().id.text() : QString());
    }

    Derivation m_derivation;
    common::NumberField *m_field;
};

} // namespace

std::vector<PropertyEditor *> makeDerivedEditors(const Subject &subject, const scene::PropertySpec &spec)
{
    std::vector<PropertyEditor *> editors;
    for (const Derivation &derivation : derivations()) {
        if (derivation.type == subject.kind.type() && derivation.key == spec.key)
            editors.push_back(new DerivedEditor(subject, spec, derivation));
    }
    return editors;
}

} // namespace marey::inspector
