#include "widgets/problems/ComparisonBox.h"

#include "widgets/common/Findings.h"
#include "widgets/common/Theme.h"

#include <QCheckBox>
#include <QLabel>
#include <QVBoxLayout>

namespace marey::problems {

using namespace common;

namespace {

QString row(const QString &title, const QString &before, const QString &after, const QColor &afterColor)
{
    return QString("<tr><td>%1</td><td align=right>%2</td><td align=right style='color: %4'>%3</td></tr>")
        .arg(title, before, after, afterColor.name());
}

QString figure(const eval::KindSummary &summary)
{
    if (summary.count == 0)
        return ComparisonBox::tr("none");
    return QString(summary.count == 1 ? "%1 (%2)" : "%1 (≤ %2)")
        .arg(summary.count)
        .arg(eval::sizeText(summary.size, summary.unit));
}

QString tableOf(const document::Comparison &comparison)
{
    QString rows;
    for (const eval::FaultKind kind : animation::repair::allKinds) {
        const eval::KindSummary before = comparison.before.summary(kind);
        const eval::KindSummary after = comparison.after.summary(kind);
        const QColor color = after.count == 0             ? colors::captured
                             : after.count > before.count ? colors::held
                                                          : colors::text;
        if (before.count + after.count > 0)
            rows += row(kindTitle(kind), figure(before), figure(after), color);
    }
    if (rows.isEmpty())
        rows = row(ComparisonBox::tr("Problems"), figure({}), figure({}), colors::captured);
    const QString heading = row("<b>" + comparison.step.toHtmlEscaped() + "</b>", ComparisonBox::tr("Before"),
                                ComparisonBox::tr("After"), colors::text);
    return "<table width='100%' cellspacing=0 cellpadding=1>" + heading + rows + "</table>";
}

QString effectOf(const document::Comparison &comparison)
{
    QString text = ComparisonBox::tr("It %1.").arg(comparison.effect.descriptions().join("; "));
    if (comparison.centimetresNeeded > 0)
        text += ComparisonBox::tr(" Some of what is left needs a Max move of %1 cm, in Options.")
                    .arg(comparison.centimetresNeeded);
    return text;
}

} // namespace

ComparisonBox::ComparisonBox(document::LastRepair &repair, QWidget *parent)
    : QWidget(parent),
      m_repair(repair),
      m_figures(new QLabel(this)),
      m_effect(new QLabel(this)),
      m_ghost(new QCheckBox(tr("Show the original as a ghost"), this))
{
    setAttribute(Qt::WA_StyledBackground);
    setObjectName("comparison");
    m_figures->setObjectName("figures");
    m_figures->setTextFormat(Qt::RichText);
    m_figures->setStatusTip(tr("For each kind: how many problems there are, and the size of the worst"));
    m_figures->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_effect->setObjectName("effect");
    m_effect->setTextFormat(Qt::PlainText);
    m_effect->setWordWrap(true);
    m_effect->setProperty("dim", true);
    m_ghost->setObjectName("ghost");
    m_ghost->setChecked(true);
    m_ghost->setFocusPolicy(Qt::TabFocus);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 8);
    column->addWidget(m_figures);
    column->addWidget(m_effect);
    column->addWidget(m_ghost);
    connect(m_ghost, &QCheckBox::toggled, this, &ComparisonBox::updateGhost);
    connect(&repair, &document::LastRepair::changed, this, &ComparisonBox::refresh);
    refresh();
}

void ComparisonBox::refresh()
{
    const document::Comparison *comparison = m_repair.comparison();
    if (comparison) {
        m_figures->setText(tableOf(*comparison));
        m_effect->setText(effectOf(*comparison));
    }
    setVisible(comparison != nullptr);
}

void ComparisonBox::updateGhost()
{
    m_repair.setShowsGhost(isVisible() && m_ghost->isChecked());
}

void ComparisonBox::showEvent(QShowEvent * /*event*/)
{
    updateGhost();
}

void ComparisonBox::hideEvent(QHideEvent * /*event*/)
{
    updateGhost();
}

} // namespace marey::problems
