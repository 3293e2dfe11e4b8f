#include "widgets/inspector/CaptureSetUp.h"

#include "model/document/MotionCommands.h"
#include "model/eval/characters/Guesses.h"
#include "model/humanoid/Units.h"
#include "widgets/common/NumberField.h"
#include "widgets/inspector/Layout.h"

#include <QComboBox>
#include <QPushButton>
#include <QWheelEvent>

namespace marey::inspector {

namespace {

/// Scrolling the inspector past it does not change it.
class UnitBox : public QComboBox
{
protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }
};

QPushButton *makeButton(const QString &text, const QString &tip)
{
    auto *button = new QPushButton(text);
    button->setObjectName(text);
    button->setToolTip(tip);
    button->setFocusPolicy(Qt::TabFocus);
    button->setFixedHeight(rowHeight);
    button->setStyleSheet("padding: 0 8px; min-width: 0");
    return button;
}

QString describe(const eval::Guesses &guesses)
{
    if (!guesses.unit && !guesses.up)
        return {};
    const QString what = !guesses.up     ? QObject::tr("unit")
                         : !guesses.unit ? QObject::tr("up axis")
                                         : QObject::tr("unit and up axis");
    return (guesses.areDefaults ? QObject::tr("Default %1") : QObject::tr("Guessed %1")).arg(what);
}

} // namespace

CaptureSetUp::CaptureSetUp(const Subject &subject)
    : m_subject(subject),
      m_height(new ElidedLabel),
      m_guesses(new ElidedLabel),
      m_unitName(new UnitBox),
      m_unit(new common::NumberField)
{
    QVBoxLayout *column = makeColumn(this);
    m_tPose = makeTPoseNote();
    column->addWidget(m_tPose);
    column->addWidget(makeHeightRow());
    auto *guessRow = new QWidget;
    labelledRow(*guessRow, {})->addWidget(m_guesses, 1);
    m_guesses->setObjectName("guesses");
    m_guesses->setProperty("dim", true);
    column->addWidget(guessRow);
    column->addWidget(makeUnitRow());
}

QWidget *CaptureSetUp::makeTPoseNote()
{
    auto *row = new QWidget;
    auto *note = new ElidedLabel(tr("Lone T-pose"));
    note->setProperty("warning", true);
    QPushButton *trim = makeButton(tr("Trim"), tr("Drop the T-pose, so that the motion starts without a jump"));
    connect(trim, &QPushButton::clicked, this, [this] { document::trimTPose(m_subject.workspace, m_subject.id); });
    QHBoxLayout *layout = labelledRow(*row, tr("Frame 0"));
    addControl(*layout, note);
    layout->addWidget(trim);
    return row;
}

QWidget *CaptureSetUp::makeHeightRow()
{
    auto *row = new QWidget;
    m_height->setObjectName("height");
    m_height->setToolTip(tr("How tall the figure stands, measured along its bones"));
    QPushButton *floor = makeButton(tr("Put on Floor"), tr("Move the character until its feet touch the floor"));
    connect(floor, &QPushButton::clicked, this, [this] { document::putOnFloor(m_subject.workspace, m_subject.id); });
    QHBoxLayout *layout = labelledRow(*row, tr("Height"));
    addControl(*layout, m_height);
    layout->addWidget(floor);
    return row;
}

QWidget *CaptureSetUp::makeUnitRow()
{
    auto *row = new QWidget;
    row->setToolTip(tr("How long one unit of the capture's file is. Changing it resizes the figure and its motion."));
    m_unitName->setObjectName("unit.name");
    m_unitName->setAccessibleName(tr("Unit"));
    m_unitName->setFocusPolicy(Qt::TabFocus);
    m_unitName->setPlaceholderText(tr("other"));
    for (const animation::NamedUnit &unit : animation::namedUnits)
        m_unitName->addItem(unit.name, unit.metres);
    m_unit->setObjectName("unit");
    m_unit->setAccessibleName(tr("Metres per unit"));
    m_unit->setUnit(tr("m"));
    m_unit->setRange(1e-9, 1e9);
    m_unit->setShownDecimals(0, 6);
    connect(m_unitName, &QComboBox::activated, this, [this] { setUnit(m_unitName->currentData().toDouble()); });
    connect(m_unit, &common::NumberField::edited, this, &CaptureSetUp::setUnit);
    connect(m_unit, &common::NumberField::refused, &m_subject.workspace, &document::Workspace::message);
    QHBoxLayout *layout = labelledRow(*row, tr("Unit"));
    layout->addWidget(m_unitName);
    addControl(*layout, m_unit);
    return row;
}

void CaptureSetUp::refresh()
{
    const scene::Scene &scene = m_subject.workspace.scene();
    const eval::Guesses guesses = eval::guessesOf(scene, m_subject.workspace.context(), scene.indexOf(m_subject.id));
    m_height->setText(guesses.stature > 0 ? tr("%1 m").arg(guesses.stature, 0, 'f', 2) : tr("No legs"));
    m_guesses->setText(describe(guesses));
    m_guesses->setToolTip(guesses.areDefaults ? tr("No human figure was found to measure")
                                              : tr("The file does not say, so this was worked out from the figure"));
    m_guesses->parentWidget()->setVisible(!m_guesses->text().isEmpty());
    const double unit = m_subject.kind.get<double>(*m_subject.node(), "unit");
    m_unit->showValue(unit);
    m_unitName->setCurrentIndex(m_unitName->findText(animation::unitName(unit)));
    m_tPose->setVisible(document::hasLoneTPose(m_subject.workspace, m_subject.id));
}

void CaptureSetUp::abandon()
{
    m_unit->cancelTyping();
    m_unitName->hidePopup();
}

void CaptureSetUp::setUnit(double metres)
{
    if (!m_subject.node())
        return;
    document::setCaptureUnit(m_subject.workspace, m_subject.id, metres);
    refresh();
}

} // namespace marey::inspector
