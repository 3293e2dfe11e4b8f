#pragma once

#include "model/document/Problems.h"
#include "model/edit/clips/Repair.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QLayout;
class QModelIndex;
class QTreeView;

namespace marey::problems {

class FindingsModel;

/// Lists what is wrong with the current character's motion, worst first, and repairs it. Motions are checked for as
/// long as it is open, even behind another panel's tab.
class ProblemsPanel : public QWidget
{
    Q_OBJECT

public:
    /// Repairs run among `jobs`.
    ProblemsPanel(document::Workspace &workspace, document::Jobs &jobs, QWidget *parent = nullptr);

    QSize sizeHint() const override { return {310, 420}; }

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *makeHeading(QWidget &options);
    void setUpList();
    QLayout *makeFixes();

    void refresh();
    void updateFixes();
    QString summary() const;
    QString hint() const;
    /// The selected row, if there is one.
    QModelIndex chosen() const;
    /// Between the marks, if the user asks for that.
    void fix(const QString &step, edit::RepairScope scope);

    document::Workspace &m_workspace;
    document::Jobs &m_jobs;
    document::Problems &m_problems;
    FindingsModel *m_model;
    QLabel *m_summary;
    QLabel *m_caveat;
    QTreeView *m_list;
    QLabel *m_hint;
    QCheckBox *m_withinMarks;
    QAction *m_fixOne = nullptr;
    QAction *m_fixKind = nullptr;
    QAction *m_fixAll = nullptr;
};

} // namespace marey::problems
