#include "widgets/problems/ProblemsPanel.h"

#include "model/document/RepairCommands.h"
#include "model/eval/characters/Binding.h"
#include "widgets/common/Actions.h"
#include "widgets/common/Findings.h"
#include "widgets/common/Theme.h"
#include "widgets/problems/ComparisonBox.h"
#include "widgets/problems/FindingsModel.h"
#include "widgets/problems/OptionsForm.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QHideEvent>
#include <QLabel>
#include <QPushButton>
#include <QTreeView>
#include <QVBoxLayout>

namespace marey::problems {

using namespace common;
using document::Problems;

namespace {

/// What the check left out or took for granted; empty if nothing.
QString caveatOf(const eval::CheckReport &report)
{
    if (report.lacksLegs)
        return ProblemsPanel::tr(
            "The feet were not checked, as no legs were found. Name them in each joint's Body part.");
    if (report.ramp == 0)
        return {};
    return ProblemsPanel::tr(
               "The ground is taken to be stairs or a ramp of %1. If it is not, tick Ground is flat in Options.")
        .arg(eval::sizeText(report.ramp, eval::FaultUnit::Degrees));
}

} // namespace

ProblemsPanel::ProblemsPanel(document::Workspace &workspace, document::Jobs &jobs, QWidget *parent)
    : QWidget(parent),
      m_workspace(workspace),
      m_jobs(jobs),
      m_problems(Problems::of(workspace)),
      m_model(new FindingsModel(this)),
      m_summary(new QLabel(this)),
      m_caveat(new QLabel(this)),
      m_list(new QTreeView(this)),
      m_hint(new QLabel(this)),
      m_withinMarks(new QCheckBox(this))
{
    auto *options = new OptionsForm(m_problems, this);
    options->hide();
    connect(options, &OptionsForm::refused, &workspace, &document::Workspace::message);
    m_hint->setObjectName("problems.hint");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setMargin(16);
    m_hint->setProperty("dim", true);
    m_caveat->setObjectName("problems.caveat");
    m_caveat->setWordWrap(true);
    m_caveat->setContentsMargins(8, 0, 8, 6);
    m_caveat->setProperty("dim", true);
    setUpList();

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeHeading(*options));
    column->addWidget(m_caveat);
    column->addWidget(options);
    column->addWidget(m_list, 1);
    column->addWidget(m_hint, 1);
    column->addWidget(new ComparisonBox(document::LastRepair::of(workspace), this));
    column->addLayout(makeFixes());

    connect(&m_problems, &Problems::changed, this, &ProblemsPanel::refresh);
    connect(&jobs, &document::Jobs::busyChanged, this, &ProblemsPanel::updateFixes);
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        if (change.timing || change.hierarchy)
            refresh();
    });
    refresh();
}

QLayout *ProblemsPanel::makeHeading(QWidget &options)
{
    m_summary->setObjectName("problems.summary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QAction *unfold = makeToggle(
        this, {tr("Options"), tr("Set the thresholds, the floor, the cutoff and how far a repair may move a joint")},
        false, [&options](bool on) { options.setVisible(on); });
    auto *row = new QHBoxLayout;
    row->setContentsMargins(8, 4, 4, 4);
    row->addWidget(m_summary, 1);
    row->addWidget(makeButton(unfold, this));
    return row;
}

void ProblemsPanel::setUpList()
{
    m_list->setObjectName("findings");
    m_list->setAccessibleName(tr("Problems"));
    m_list->setStatusTip(tr("Click: go to the joint and the frame  ·  Right-click: fix"));
    m_list->setModel(m_model);
    m_list->setIndentation(14);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setIconSize({10, 10});
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    QHeaderView &header = *m_list->header();
    header.setStretchLastSection(false);
    header.setSectionResizeMode(QHeaderView::ResizeToContents);
    header.setSectionResizeMode(FindingsModel::Joint, QHeaderView::Stretch);

    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        updateFixes();
        if (chosen().isValid())
            m_problems.visit(m_model->findingAt(chosen()));
    });
    // The selected row again, after the playhead has moved on.
    connect(m_list, &QTreeView::clicked, this,
            [this](const QModelIndex &index) { m_problems.visit(m_model->findingAt(index)); });
    connect(&m_problems, &Problems::visited, this, [this](int finding) {
        if (!chosen().isValid() || m_model->findingAt(chosen()) != finding)
            m_list->setCurrentIndex(m_model->rowOf(finding));
    });
}

QLayout *ProblemsPanel::makeFixes()
{
    m_fixOne =
        makeAction(this, {tr("Fix This"), tr("Repair the selected problem, or all in the selected group")}, [this] {
            const eval::Finding &finding = m_model->finding(chosen());
            const QString step = tr("Fix %1").arg(kindTitle(finding.kind));
            if (m_model->hasChildren(chosen()))
                fix(step, {{finding.kind}, {}, finding.joint});
            else
                repairFaults(m_workspace, m_jobs, step, edit::RepairScope::of(finding));
        });
    m_fixKind = makeAction(this, {tr("Fix Kind"), tr("Repair every problem of the selected one's kind")}, [this] {
        const eval::FaultKind kind = m_model->finding(chosen()).kind;
        fix(tr("Fix %1").arg(kindTitle(kind)), {{kind}});
    });
    m_fixAll = makeAction(this, {tr("Fix All"), tr("Repair every problem")}, [this] { fix(tr("Fix All"), {}); });
    m_list->addActions({m_fixOne, m_fixKind, m_fixAll});

    m_withinMarks->setObjectName("withinMarks");
    m_withinMarks->setChecked(true);
    m_withinMarks->setFocusPolicy(Qt::TabFocus);
    m_withinMarks->setStatusTip(tr("Fix Kind and Fix All leave the problems outside the in and out marks"));
    auto *grid = new QGridLayout;
    grid->setContentsMargins(8, 8, 8, 8);
    grid->setSpacing(6);
    grid->addWidget(m_withinMarks, 0, 0, 1, 3);
    int place = 0;
    for (QAction *action : m_list->actions())
        grid->addWidget(makePushButton(action, action->text(), this), 1, place++);
    return grid;
}

void ProblemsPanel::refresh()
{
    const std::vector<eval::Finding> &findings = m_problems.report().findings;
    m_model->setFindings(findings);
    m_summary->setText(summary());
    m_caveat->setText(caveatOf(m_problems.report()));
    m_caveat->setVisible(!m_caveat->text().isEmpty());
    m_hint->setText(findings.empty() ? hint() : QString());
    m_hint->setVisible(findings.empty());
    m_list->setVisible(!findings.empty());
    const std::optional<FrameRange> marked = framesBetweenMarks(m_workspace);
    m_withinMarks->setVisible(marked && !findings.empty());
    if (marked)
        m_withinMarks->setText(tr("Only between the marks (%1)").arg(framesText(*marked)));
    updateFixes();
}

void ProblemsPanel::updateFixes()
{
    const bool canFix = !m_jobs.isBusy() && !m_problems.report().findings.empty();
    m_fixOne->setEnabled(canFix && chosen().isValid());
    m_fixKind->setEnabled(canFix && chosen().isValid());
    m_fixAll->setEnabled(canFix);
}

QString ProblemsPanel::summary() const
{
    const scene::Node *character = m_workspace.scene().find(m_problems.character());
    if (!character)
        return {};
    if (!m_problems.isUpToDate())
        return tr("Checking %1…").arg(character->name);
    if (!m_problems.failure().isEmpty())
        return character->name;
    const std::size_t count = m_problems.report().findings.size();
    const QString amount = count == 0 ? tr("No problems") : count == 1 ? tr("1 problem") : tr("%1 problems").arg(count);
    return tr("%1 in %2").arg(amount, character->name);
}

QString ProblemsPanel::hint() const
{
    if (!m_problems.isOpen())
        return {};
    if (m_problems.character().isEmpty())
        return scene::charactersOf(m_workspace.scene()).empty()
                   ? tr("Open a capture with File > Open, and what is wrong with its motion is listed here.")
                   : tr("Select a character to check its motion.");
    if (!m_problems.failure().isEmpty())
        return tr("The motion cannot be checked: %1.").arg(m_problems.failure());
    if (!m_problems.isUpToDate())
        return {};
    return (m_problems.report().lacksLegs ? tr("The joints are clean, and are checked again after each edit.")
                                          : tr("The motion is clean, and is checked again after each edit.")) +
           tr("\nFile > Export Motion writes it for other programs.");
}

QModelIndex ProblemsPanel::chosen() const
{
    return m_list->selectionModel()->selectedRows().value(0);
}

void ProblemsPanel::fix(const QString &step, edit::RepairScope scope)
{
    if (m_withinMarks->isChecked())
        scope.frames = framesBetweenMarks(m_workspace);
    repairFaults(m_workspace, m_jobs, step, scope);
}

void ProblemsPanel::showEvent(QShowEvent * /*event*/)
{
    m_problems.setOpen(true);
}

void ProblemsPanel::hideEvent(QHideEvent *event)
{
    if (!event->spontaneous())
        m_problems.setOpen(false);
}

} // namespace marey::problems
