#include "widgets/inspector/StripEditor.h"

#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Strips.h"
#include "widgets/common/Actions.h"
#include "widgets/common/NumberField.h"
#include "widgets/inspector/ClipRate.h"
#include "widgets/inspector/Layout.h"

#include <QCheckBox>

namespace marey::inspector {

using common::NumberField;
using namespace scene;

StripEditor::StripEditor(const Subject &subject, int index)
    : m_subject(subject),
      m_index(index),
      m_name(new ElidedLabel),
      m_duration(new QLabel),
      m_rate(new ClipRate(subject.workspace)),
      m_linesUp(new QCheckBox(tr("Line up"))),
      m_upperBody(new QCheckBox)
{
    QVBoxLayout *column = makeColumn(this);
    column->setContentsMargins(0, index == 0 ? 0 : 2 * gap, 0, 0);
    column->addWidget(makeTitle());
    const auto addRow = [&](const QString &label) {
        auto *row = new QWidget;
        column->addWidget(row);
        return labelledRow(*row, label);
    };
    const auto frame = [](double number) { return static_cast<int>(std::lround(number)); };

    QHBoxLayout *row = addRow(tr("Start"));
    m_start = addField(*row, "start", tr("s"), tr("The time at which it begins"),
                       [](Strip &strip, double time) { strip.start = time; });
    row->addStretch();
    row = addRow(tr("Frames"));
    m_first = addField(*row, "first", {}, tr("The first frame of the clip that it plays"),
                       [frame](Strip &strip, double number) { strip.firstFrame = frame(number); });
    m_last = addField(*row, "last", {}, tr("The last frame of the clip that it plays"),
                      [frame](Strip &strip, double number) { strip.lastFrame = frame(number); });
    row->addStretch();
    row = addRow(tr("Speed"));
    m_speed =
        addField(*row, "speed", "×", tr("2 is twice as fast"), [](Strip &strip, double speed) { strip.speed = speed; });
    row->addStretch();
    row = addRow(tr("Fade"));
    m_fade = addField(*row, "fade", tr("s"), tr("How long it takes to take over from the strip before"),
                      [](Strip &strip, double seconds) { strip.fade = seconds; });
    row->addSpacing(gap);
    row->addWidget(m_linesUp, 1);
    row->parentWidget()->setHidden(index == 0);

    row = addRow(tr("Upper body"));
    row->addWidget(m_upperBody, 1);
    row = addRow(tr("Cycle"));
    m_cycle = {addCycleField(*row, "cycleStart", &Interval::min), addCycleField(*row, "cycleEnd", &Interval::max)};
    row->addStretch();
    row->parentWidget()->setHidden(index > 0);
    column->addWidget(m_rate);

    for (NumberField *field : {m_first, m_last}) {
        field->setRange(0, maxFrames);
        field->setSingleStep(1);
    }
    m_linesUp->setObjectName(QString("strip%1.linesUp").arg(index));
    m_linesUp->setToolTip(tr("Move and turn it to carry on from where the strip before has got to"));
    m_linesUp->setFocusPolicy(Qt::TabFocus);
    connect(m_linesUp, &QCheckBox::clicked, this,
            [this](bool on) { change([on](Strip &strip) { strip.linesUp = on; }); });
    m_upperBody->setObjectName(QString("strip%1.upperBody").arg(index));
    m_upperBody->setAccessibleName(tr("Upper body"));
    m_upperBody->setToolTip(tr("Play it on the back, arms and head alone, as to wave while walking"));
    m_upperBody->setFocusPolicy(Qt::TabFocus);
    connect(m_upperBody, &QCheckBox::clicked, this,
            [this](bool on) { change([on](Strip &strip) { strip.upperBody = on; }); });
}

QWidget *StripEditor::makeTitle()
{
    auto *title = new QWidget;
    QHBoxLayout *row = labelledRow(*title, tr("Clip"));
    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    m_name->setFont(strong);
    m_duration->setProperty("dim", true);
    row->addWidget(m_name, 1);
    row->addWidget(m_duration);
    const auto addButton = [&](const common::ActionSpec &spec, const QString &name, const auto &edit) {
        const auto run = [this, edit, step = spec.text] {
            endTyping(*this);
            apply(step, edit(m_subject.workspace.document().committedScene(), m_subject.id, m_index));
        };
        QToolButton *button = common::makeButton(common::makeAction(this, spec, run), title);
        button->setObjectName(QString("strip%1.%2").arg(m_index).arg(name));
        button->setFixedSize(keyButtonWidth, rowHeight);
        button->setIconSize({14, 14});
        row->addWidget(button);
    };
    addButton({tr("Repeat Strip"), tr("Play it again after the last strip"), {}, "loop"}, "repeat",
              [this](const Scene &scene, const NodeId &id, int index) {
                  return edit::duplicateStrip(scene, m_subject.workspace.context(), id, index);
              });
    addButton({tr("Remove Strip"), tr("Take it out, and close the gap. The character keeps the clip"), {}, "close"},
              "remove", &edit::removeStrip);
    return title;
}

NumberField *StripEditor::makeField(QBoxLayout &row, const QString &name, const QString &unit, const QString &tip)
{
    auto *field = new NumberField;
    field->setObjectName(QString("strip%1.%2").arg(m_index).arg(name));
    field->setUnit(unit);
    field->setToolTip(tip);
    field->setSingleStep(0.1);
    if (unit == tr("s"))
        field->setTimeScale([this] { return common::TimeScale::seconds(m_subject.workspace.scene().timing().fps); });
    field->setFixedWidth(m_rate->fieldWidth());
    row.addWidget(field);
    connect(field, &NumberField::refused, &m_subject.workspace, &document::Workspace::message);
    return field;
}

NumberField *StripEditor::addCycleField(QBoxLayout &row, const QString &name, double Interval::*end)
{
    NumberField *field = makeField(row, name, tr("s"),
                                   tr("The stretch of the clip that a walk repeats. Left empty, its gaits are found"));
    field->setOpenEnd(Interval().*end, tr("auto"));
    connect(field, &NumberField::edited, this, [this, field, end](double seconds, bool stepped) {
        Scene scene = m_subject.workspace.document().committedScene();
        const int character = scene.indexOf(m_subject.id);
        if (character == Scene::noNode || m_index >= std::ssize(scene.node(character).strips))
            return;
        edit::unshareClips(scene, character);
        Clip clip = *scene.clip(scene.node(character).strips[m_index].clip);
        clip.cycle.*end = seconds;
        const QString why =
            tr("a cycle must start before it ends, within the clip's %1 s").arg(clip.length(), 0, 'f', 2);
        apply(tr("Change Cycle"), clip.holdsCycle() ? Result(scene.withClip(clip)) : Diagnostic{why},
              stepped ? m_subject.id.text() + '/' + field->objectName() : QString());
    });
    return field;
}

NumberField *StripEditor::addField(QBoxLayout &row, const QString &name, const QString &unit, const QString &tip,
                                   const Setter &set)
{
    NumberField *field = makeField(row, name, unit, tip);
    connect(field, &NumberField::edited, this, [this, field, set](double number, bool stepped) {
        change([&](Strip &strip) { set(strip, number); },
               stepped ? m_subject.id.text() + '/' + field->objectName() : QString());
    });
    return field;
}

void StripEditor::change(const std::function<void(Strip &)> &edit, const QString &mergeKey)
{
    const Scene scene = m_subject.workspace.document().committedScene();
    const Node *node = scene.find(m_subject.id);
    if (!node || m_index >= std::ssize(node->strips))
        return;
    Strip strip = node->strips[m_index];
    edit(strip);
    apply(tr("Change Strip"), edit::setStrip(scene, m_subject.id, m_index, strip), mergeKey);
}

void StripEditor::apply(const QString &step, const Result<Scene> &edited, const QString &mergeKey)
{
    if (edited)
        m_subject.workspace.document().apply(step, *edited, mergeKey);
    else
        emit m_subject.workspace.message(tr("The strip was not changed: %1.").arg(edited.error().cause));
    refresh();
}

void StripEditor::refresh()
{
    const Node *node = m_subject.node();
    const Strip *strip = node && m_index < std::ssize(node->strips) ? &node->strips[m_index] : nullptr;
    const ClipPtr clip = strip ? m_subject.workspace.scene().clip(strip->clip) : ClipPtr();
    if (!strip || !clip) {
        abandon();
        hide();
        return;
    }
    m_name->setText(clip->name);
    m_duration->setText(tr("%1 s").arg(strip->endTime(*clip) - strip->start, 0, 'f', 2));
    m_start->showValue(strip->start);
    m_first->showValue(strip->firstFrame);
    m_last->showValue(strip->endFrame(*clip));
    m_speed->showValue(strip->speed);
    m_fade->showValue(strip->fade);
    m_linesUp->setChecked(strip->linesUp);
    m_upperBody->setChecked(strip->upperBody);
    m_cycle[0]->showValue(clip->cycle.min);
    m_cycle[1]->showValue(clip->cycle.max);
    m_rate->showClip(*clip);
    show();
}

void StripEditor::abandon()
{
    for (NumberField *field : findChildren<NumberField *>())
        field->cancelTyping();
}

} // namespace marey::inspector
