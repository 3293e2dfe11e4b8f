#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

#include <memory>

class QLineEdit;

namespace marey::tree {

class TreeFilter;
class TreeView;

/// The scene's nodes, under a filter box.
class TreePanel : public QWidget
{
    Q_OBJECT

public:
    explicit TreePanel(document::Workspace &workspace, QWidget *parent = nullptr);
    ~TreePanel() override;

    QSize sizeHint() const override { return {270, 500}; }

    /// Starts typing in the filter box.
    void focusFilter();
    /// Starts typing a new name for the current row's node.
    void renameCurrent();
    /// Lists these nodes' channels under them or, if all do, takes those rows away.
    void toggleChannels(const std::vector<NodeId> &nodes);

    /// What a right click offers.
    void setContextActions(const QList<QAction *> &actions);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void updateEmptyText();

    QLineEdit *m_filterBox;
    TreeView *m_view = nullptr;
    std::unique_ptr<TreeFilter> m_filter;
    document::Selection m_selectedBeforeFilter;
};

} // namespace marey::tree
