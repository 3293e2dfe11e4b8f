#pragma once

#include "model/document/Workspace.h"

#include <QScrollArea>

class QLabel;
class QVBoxLayout;

namespace marey::inspector {

class NodePage;

/// The properties of the selection's current node.
class Inspector : public QScrollArea
{
    Q_OBJECT

public:
    explicit Inspector(document::Workspace &workspace, QWidget *parent = nullptr);
    ~Inspector() override;

    QSize sizeHint() const override;
    /// Wide enough for every row.
    QSize minimumSizeHint() const override;

protected:
    void showEvent(QShowEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;

private:
    void refresh();
    NodePage &pageFor(const scene::NodeKind &kind);

    document::Workspace &m_workspace;
    QVBoxLayout *m_column = nullptr;
    QLabel *m_hint;
    /// Kept, so that picking another node makes no widgets and folded sections stay folded.
    QHash<const scene::NodeKind *, NodePage *> m_pages;
    NodePage *m_page = nullptr;
};

} // namespace marey::inspector
