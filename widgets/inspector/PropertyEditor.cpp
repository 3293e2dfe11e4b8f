#include "widgets/inspector/PropertyEditor.h"

#include "model/document/PathCommands.h"
#include "model/edit/nodes/Values.h"
#include "model/eval/curves/Formulas.h"
#include "widgets/common/FormulaField.h"
#include "widgets/inspector/KeyButton.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/NumberEdit.h"
#include "widgets/inspector/NumbersEditor.h"
#include "widgets/inspector/PartNames.h"

#include <QCheckBox>
#include <QComboBox>

namespace marey::inspector {

using scene::PropertySpec;
using scene::PropertyType;

namespace {

class BoolEditor : public PropertyEditor
{
public:
    BoolEditor(const Subject &subject, const PropertySpec &spec) : PropertyEditor(subject, spec)
    {
        m_box->setObjectName(spec.key);
        m_box->setAccessibleName(spec.label);
        m_box->setFocusPolicy(Qt::TabFocus);
        row().addWidget(m_box);
        row().addStretch();
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) { choose(on); });
    }

    void refresh() override { m_box->setChecked(std::get<bool>(value())); }

private:
    /// Closing a path changes its ends too.
    void choose(bool on)
    {
        if (subject().kind.type() != u"path" || spec().key != u"closed")
            return setValue(on);
        document::Document &document = subject().workspace.document();
        scene::Scene changed = document.committedScene();
        for (const NodeId &id : subject().targets()) {
            if (const auto closed = edit::setPathClosed(changed, document.context(), id, on))
                changed = *closed;
        }
        document.apply(on ? tr("Close Path") : tr("Open Path"), changed);
    }

    QCheckBox *m_box = new QCheckBox;
};

/// A Bool that can be keyed.
class SwitchEditor : public PropertyEditor
{
public:
    SwitchEditor(const Subject &subject, const PropertySpec &spec) : PropertyEditor(subject, spec)
    {
        m_box->setObjectName(spec.key);
        m_box->setAccessibleName(spec.label);
        m_box->setFocusPolicy(Qt::TabFocus);
        m_key->setObjectName(spec.key);
        m_key->setAccessibleName(tr("Key %1").arg(spec.label));
        row().addWidget(m_box);
        row().addStretch();
        row().addWidget(m_key);
        connect(m_box, &QCheckBox::clicked, this, [this](bool on) {
            NumberEdit edit(this->subject(), this->spec());
            edit.preview({{channel(), on ? 1 : 0}});
            edit.commit();
        });
        connect(m_key, &KeyButton::clicked, this, [this] {
            this->subject().setKeyed(channel().channel, m_key->state() != document::ChannelState::KeyedHere);
        });
    }

    void refresh() override
    {
        m_key->setState(subject().workspace.state(channel()));
        m_box->setChecked(subject().workspace.value(channel()) >= 0.5);
    }

    void followTime() override
    {
        if (m_key->state() != document::ChannelState::Still)
            refresh();
    }

private:
    ChannelRef channel() const { return {subject().id, spec().key}; }

    QCheckBox *m_box = new QCheckBox;
    KeyButton *m_key = new KeyButton;
};

/// Scrolling the inspector past it does not change it.
class ComboBox : public QComboBox
{
public:
    explicit ComboBox(const PropertySpec &spec)
    {
        setObjectName(spec.key);
        setAccessibleName(spec.label);
        setFocusPolicy(Qt::TabFocus);
        setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
        setMinimumContentsLength(6);
    }

    /// Called before the list opens.
    std::function<void()> fill = [] {};

    void showPopup() override
    {
        fill();
        QComboBox::showPopup();
    }

protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

/// "xyz" as "XYZ", "-y" as "-Y", and "catmull-rom" as "Catmull-rom".
QString choiceLabel(const QString &choice)
{
    const bool onlyAxes =
        std::ranges::all_of(choice, [](QChar letter) { return QStringView(u"-xyz").contains(letter); });
    return onlyAxes ? choice.toUpper() : choice.left(1).toUpper() + choice.mid(1);
}

class ChoiceEditor : public PropertyEditor
{
public:
    ChoiceEditor(const Subject &subject, const PropertySpec &spec)
        : PropertyEditor(subject, spec), m_box(new ComboBox(spec))
    {
        for (const QString &choice : spec.choices)
            m_box->addItem(choiceLabel(choice), choice);
        addControl(row(), m_box);
        connect(m_box, &QComboBox::activated, this, [this] { setValue(m_box->currentData().toString()); });
    }

    void refresh() override { m_box->setCurrentIndex(m_box->findData(std::get<QString>(value()))); }
    void abandon() override { m_box->hidePopup(); }

private:
    ComboBox *m_box;
};

/// Lists the scene's nodes only while its list is open, so that an edit costs the same in any scene.
class ReferenceEditor : public PropertyEditor
{
public:
    ReferenceEditor(const Subject &subject, const PropertySpec &spec)
        : PropertyEditor(subject, spec), m_box(new ComboBox(spec))
    {
        m_box->fill = [this] { listNodes(); };
        addControl(row(), m_box);
        connect(m_box, &QComboBox::activated, this, [this] { choose(m_box->currentData().toString()); });
    }

    /// One that takes only some types stays out of the way while the scene has none of them.
    bool isOffered() const override
    {
        return PropertyEditor::isOffered() &&
               (spec().choices.isEmpty() || !std::get<QString>(value()).isEmpty() || hasCandidates());
    }

    void refresh() override
    {
        const QString id = std::get<QString>(value());
        const scene::Node *target = subject().workspace.scene().find(NodeId(id));
        m_box->clear();
        m_box->addItem(target ? target->name : id.isEmpty() ? tr("None") : tr("%1 (missing)").arg(id), id);
    }

    void abandon() override { m_box->hidePopup(); }

private:
    bool accepts(const scene::Node &node) const
    {
        return spec().choices.isEmpty() || spec().choices.contains(node.type);
    }

    bool hasCandidates() const
    {
        const scene::Scene &scene = subject().workspace.scene();
        if (!std::exchange(m_counted, scene).hasSameHierarchy(scene))
            m_candidates = std::ranges::count_if(scene.nodes(), [this](const auto &node) { return accepts(*node); });
        return m_candidates > (accepts(*subject().node()) ? 1 : 0);
    }

    void choose(const QString &id)
    {
        if (spec().key != u"follow.path") {
            setValue(id);
        } else if (id != std::get<QString>(value())) {
            document::follow(subject().workspace, subject().targets(), NodeId(id));
            refresh();
        }
    }

    void listNodes()
    {
        const scene::Scene &scene = subject().workspace.scene();
        const QVariant current = m_box->currentData();
        m_box->clear();
        m_box->addItem(tr("None"), QString(""));
        QHash<QString, int> uses;
        for (int index = 0; index < scene.nodeCount(); ++index)
            ++uses[scene.node(index).name];
        for (int index = 0; index < scene.nodeCount(); ++index) {
            const scene::Node &node = scene.node(index);
            if (node.id != subject().id && accepts(node))
                m_box->addItem(uses[node.name] > 1 ? QString("%1 (%2)").arg(node.name, node.id.text()) : node.name,
                               node.id.text());
        }
        m_box->setCurrentIndex(m_box->findData(current));
    }

    ComboBox *m_box;
    /// How many nodes of that scene it accepts.
    mutable scene::Scene m_counted;
    mutable std::ptrdiff_t m_candidates = 0;
};

class TextEditor : public PropertyEditor
{
public:
    TextEditor(const Subject &subject, const PropertySpec &spec)
        : PropertyEditor(subject, spec),
          m_line(new common::FormulaField([&spec](const QString &text) { return eval::whyWrongFormula(spec, text); }))
    {
        m_line->setObjectName(spec.key);
        m_line->setAccessibleName(spec.label);
        auto *cause = new QLabel;
        cause->setObjectName(spec.key + " error");
        cause->setTextFormat(Qt::PlainText);
        cause->setWordWrap(true);
        cause->setProperty("warning", true);
        cause->hide();
        QVBoxLayout *column = makeColumn();
        column->addWidget(m_line);
        column->addWidget(cause);
        row().addLayout(column, 1);
        connect(m_line, &common::FormulaField::accepted, this, [this](const QString &text) { setValue(text); });
        connect(m_line, &common::FormulaField::markChanged, cause, [cause](const QString &why) {
            cause->setText(why);
            cause->setVisible(!why.isEmpty());
        });
    }

    void refresh() override { m_line->showValue(std::get<QString>(value())); }
    void abandon() override { m_line->revert(); }

private:
    common::FormulaField *m_line;
};

} // namespace

PropertyEditor::PropertyEditor(const Subject &subject, const PropertySpec &spec)
    : m_subject(subject), m_spec(spec), m_row(labelledRow(*this, partNames(spec).label))
{
    setToolTip(spec.help.isEmpty() ? spec.label : spec.help);
}

bool PropertyEditor::isOffered() const
{
    return m_subject.kind.isVisible(*m_subject.node(), m_spec);
}

void PropertyEditor::setValue(const scene::Value &value) const
{
    document::Document &document = m_subject.workspace.document();
    scene::Scene changed = document.committedScene();
    for (const NodeId &id : m_subject.targets()) {
        if (m_spec.type != PropertyType::Reference || std::get<QString>(value) != id.text())
            changed = edit::setValue(changed, document.context(), id, m_spec.key, value);
    }
    document.apply(editName(m_spec), changed);
}

PropertyEditor *makeEditor(const Subject &subject, const PropertySpec &spec)
{
    switch (spec.type) {
    case PropertyType::Bool:
        if (scene::isSwitch(spec))
            return new SwitchEditor(subject, spec);
        return new BoolEditor(subject, spec);
    case PropertyType::Choice:
        return new ChoiceEditor(subject, spec);
    case PropertyType::Text:
        return new TextEditor(subject, spec);
    case PropertyType::Reference:
        return new ReferenceEditor(subject, spec);
    default:
        return new NumbersEditor(subject, spec);
    }
}

} // namespace marey::inspector
