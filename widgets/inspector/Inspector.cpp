#include "widgets/inspector/Inspector.h"

#include "widgets/inspector/Layout.h"
#include "widgets/inspector/NodePage.h"

#include <QScrollBar>

namespace marey::inspector {

using document::Workspace;

Inspector::Inspector(Workspace &workspace, QWidget *parent)
    : QScrollArea(parent),
      m_workspace(workspace),
      m_hint(
          new QLabel(tr("Nothing is selected.\n\nClick a node in the tree or in the viewport to see its properties.")))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setMargin(20);
    m_hint->setProperty("dim", true);
    auto *content = new QWidget;
    m_column = makeColumn(content, 0);
    m_column->addWidget(m_hint, 1);
    m_column->addStretch();
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    // A key button has to see whether its field is being typed in before the click ends that.
    setFocusPolicy(Qt::TabFocus);

    connect(&workspace, &Workspace::selectionChanged, this, &Inspector::refresh);
    connect(&workspace, &Workspace::heldValuesChanged, this, &Inspector::refresh);
    connect(&workspace.document(), &document::Document::sceneChanged, this, &Inspector::refresh);
    connect(&workspace, &Workspace::timeChanged, this, [this] {
        if (m_page && isVisible())
            m_page->followTime();
    });
    refresh();
}

Inspector::~Inspector()
{
    // A drag that is cancelled as its row goes changes the scene.
    m_workspace.disconnect(this);
    m_workspace.document().disconnect(this);
}

QSize Inspector::sizeHint() const
{
    return {minimumSizeHint().width() + 12, 500};
}

QSize Inspector::minimumSizeHint() const
{
    const int rows =
        std::max(fontMetrics().horizontalAdvance('0') * 39, m_page ? m_page->minimumSizeHint().width() : 0);
    return {rows + verticalScrollBar()->sizeHint().width(), 80};
}

void Inspector::showEvent(QShowEvent *event)
{
    QScrollArea::showEvent(event);
    refresh();
}

void Inspector::mousePressEvent(QMouseEvent *)
{
    endTyping(*this);
}

NodePage &Inspector::pageFor(const scene::NodeKind &kind)
{
    NodePage *&page = m_pages[&kind];
    if (!page) {
        page = new NodePage(m_workspace, kind);
        m_column->insertWidget(0, page);
    }
    return *page;
}

void Inspector::refresh()
{
    const NodeId id = m_workspace.selection().current();
    const scene::Node *node = m_workspace.scene().find(id);
    NodePage *page = node ? &pageFor(m_workspace.catalog().kindOf(*node)) : nullptr;
    if (NodePage *old = std::exchange(m_page, page); old && old != page) {
        old->setNode({});
        old->hide();
    }
    m_hint->setVisible(!page);
    if (page) {
        page->setNode(id);
        page->refresh();
        page->show();
    }
}

} // namespace marey::inspector
