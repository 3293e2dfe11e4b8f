#include "widgets/inspector/PathSummary.h"

#include "model/document/PathSelection.h"
#include "model/paths/PathLength.h"
#include "widgets/inspector/Layout.h"
#include "widgets/inspector/PointsModel.h"

#include <QHeaderView>
#include <QTableView>

namespace marey::inspector {

using document::PathSelection;

PathSummary::PathSummary(const Subject &subject)
    : m_subject(subject),
      m_length(new ElidedLabel),
      m_duration(new ElidedLabel),
      m_speed(new ElidedLabel),
      m_model(new PointsModel(subject, this)),
      m_table(new QTableView)
{
    QVBoxLayout *column = makeColumn(this, 0);
    for (const auto &[label, text] : {std::pair{tr("Length"), m_length}, std::pair{tr("Duration"), m_duration},
                                      std::pair{tr("Mean speed"), m_speed}}) {
        auto *row = new QWidget;
        text->setObjectName("path " + label.toLower());
        labelledRow(*row, label)->addWidget(text, 1);
        column->addWidget(row);
    }
    column->addSpacing(gap);
    column->addWidget(m_table);
    setUpTable();

    PathSelection &selection = PathSelection::of(subject.workspace);
    connect(&selection, &PathSelection::changed, this, &PathSummary::showSelectedPoint);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [&selection](const QModelIndex &current) {
                if (current.isValid())
                    selection.setPoint(current.row());
            });
}

void PathSummary::setUpTable()
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() - 1);
    m_table->setObjectName("points");
    m_table->setAccessibleName(tr("Points"));
    m_table->setStatusTip(tr("Click: select a point  ·  Double-click: type a number; an empty velocity is automatic"));
    m_table->setFont(small);
    m_table->setModel(m_model);
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setTextElideMode(Qt::ElideNone);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setMinimumSectionSize(rowHeight);
    m_table->verticalHeader()->setDefaultSectionSize(rowHeight);
    QHeaderView *header = m_table->horizontalHeader();
    header->setStyleSheet("QHeaderView::section { padding: 3px 2px; border: none; }");
    header->setMinimumSectionSize(rowHeight);
    header->setSectionResizeMode(QHeaderView::Stretch);
    header->setSectionsClickable(false);
    header->setHighlightSections(false);
}

void PathSummary::refresh()
{
    if (!m_model->refresh())
        return;
    constexpr int mostRows = 10;
    const animation::Path &path = m_model->spline();
    const double length = animation::PathLength(path).total();
    const double duration = path.end() - path.start();
    m_length->setText(tr("%1 m").arg(length, 0, 'f', 2));
    m_duration->setText(tr("%1 s").arg(duration, 0, 'f', 2));
    m_speed->setText(tr("%1 m/s").arg(duration > 0 ? length / duration : 0, 0, 'f', 2));
    m_table->setFixedHeight(m_table->horizontalHeader()->sizeHint().height() +
                            rowHeight * std::min(m_model->rowCount({}), mostRows) + 2);
    showSelectedPoint();
}

void PathSummary::showSelectedPoint()
{
    const std::optional<int> point = PathSelection::of(m_subject.workspace).point();
    if (!point)
        m_table->selectionModel()->clear();
    else if (*point != m_table->currentIndex().row())
        m_table->setCurrentIndex(m_model->index(*point, std::max(0, m_table->currentIndex().column())));
}

} // namespace marey::inspector
