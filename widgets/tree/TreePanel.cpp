#include "widgets/tree/TreePanel.h"

#include "model/scene/Capture.h"
#include "widgets/common/Theme.h"
#include "widgets/tree/RowButtons.h"
#include "widgets/tree/RowDrag.h"
#include "widgets/tree/SelectionLink.h"
#include "widgets/tree/TreeFilter.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>

namespace marey::tree {

using document::SceneTreeModel;

namespace {

std::vector<NodeId> allIds(const scene::Scene &scene)
{
    std::vector<NodeId> ids(scene.nodeCount());
    for (int index = 0; index < scene.nodeCount(); ++index)
        ids[index] = scene.node(index).id;
    return ids;
}

/// A walker, a retargeted character and its source are each used as one thing.
std::vector<NodeId> worthOpening(const scene::Scene &scene, std::vector<NodeId> nodes)
{

    std::set<NodeId> paired;
    for (const int character : charactersOf(scene)) {
        if (const NodeId source = motionSourceOf(scene.node(character)); !source.isEmpty())
            paired.insert({source, scene.node(character).id});
    }
    std::erase_if(nodes, [&](const NodeId &id) {
        const int index = scene.indexOf(id);
        return index == scene::Scene::noNode || isWalker(scene.node(index)) || paired.contains(id);
    });
    return nodes;
}

/// A skeleton with fingers would otherwise leave no room for their names.
int indentationFor(const scene::Scene &scene)
{
    std::vector<int> depths(scene.nodeCount());
    int deepest = 1;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        const int parent = scene.parentOf(index);
        depths[index] = parent == scene::Scene::noNode ? 1 : depths[parent] + 1;
        deepest = std::max(deepest, depths[index]);
    }
    return std::clamp(110 / deepest, 8, 12);
}

} // namespace

TreePanel::TreePanel(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent), m_filterBox(new QLineEdit(this))
{
    auto *model = new SceneTreeModel(workspace.document());
    m_view = new TreeView(*model, this);
    model->setParent(this); // After the view, so that it outlives it.
    m_view->setStatusTip(tr("Click: select  ·  Ctrl+click: add or remove  ·  Shift+click: select a range  ·  "
                            "Drag: reparent or reorder  ·  F2: rename  ·  C: channels"));
    new RowDrag(workspace, *m_view);
    new RowButtons(workspace, *m_view);
    m_view->openNodes(worthOpening(workspace.scene(), allIds(workspace.scene())));
    m_filter = std::make_unique<TreeFilter>(*m_view, *model);
    setFocusProxy(m_view);

    m_filterBox->setPlaceholderText(tr("Filter"));
    m_filterBox->setStatusTip(tr("Type parts of a name or a channel, such as \"femur rot\"  ·  Esc: clear"));
    m_filterBox->setClearButtonEnabled(true);
    m_filterBox->addAction(common::icon("search"), QLineEdit::LeadingPosition);
    // If a new window gave it the focus, it would take Space and K for text.
    m_filterBox->setFocusPolicy(Qt::ClickFocus);
    m_filterBox->installEventFilter(this);

    auto *top = new QHBoxLayout;
    top->setContentsMargins(6, 6, 6, 6);
    top->addWidget(m_filterBox);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_view);

    connect(model, &SceneTreeModel::updated, this, [this, &workspace](const std::vector<NodeId> &added) {
        if (!added.empty()) {
            m_view->setIndentation(indentationFor(workspace.scene()));
            // It would hide what has just been added.
            m_filterBox->clear();
        }
        m_view->openNodes(worthOpening(workspace.scene(), added));
        m_filter->refresh();
        updateEmptyText();
    });
    connect(&workspace.document(), &document::Document::wasReset, this, [this, &workspace] {
        m_filterBox->clear();
        m_view->openNodes(worthOpening(workspace.scene(), allIds(workspace.scene())));
    });
    auto *link = new SelectionLink(workspace, *m_view, *model);
    connect(m_filterBox, &QLineEdit::textChanged, this, [this, link, &workspace](const QString &text) {
        if (!m_filter->isActive())
            m_selectedBeforeFilter = workspace.selection();
        m_filter->setText(text);
        // What was found and picked stays in sight.
        if (!m_filter->isActive() && workspace.selection() != m_selectedBeforeFilter)
            link->reveal();
    });
    updateEmptyText();
}

TreePanel::~TreePanel() = default;

void TreePanel::focusFilter()
{
    m_filterBox->setFocus(Qt::ShortcutFocusReason);
    m_filterBox->selectAll();
}

void TreePanel::renameCurrent()
{
    QModelIndex row = m_view->currentIndex();
    while (row.isValid() && SceneTreeModel::rowAt(row).kind != document::RowKind::Node)
        row = row.parent();
    if (QWidget *editor = m_view->indexWidget(row))
        editor->setFocus();
    else if (row.isValid())
        m_view->edit(row);
}

void TreePanel::toggleChannels(const std::vector<NodeId> &nodes)
{
    const auto &model = static_cast<const SceneTreeModel &>(*m_view->model());
    m_view->listChannels(nodes,
                         !std::ranges::all_of(nodes, [&](const NodeId &node) { return model.listsChannels(node); }));
}

void TreePanel::setContextActions(const QList<QAction *> &actions)
{
    m_view->addActions(actions);
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
}

bool TreePanel::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Down)
        return QWidget::eventFilter(watched, event);
    if (key == Qt::Key_Escape)
        m_filterBox->clear();
    m_view->setFocus();
    return true;
}

void TreePanel::updateEmptyText()
{
    m_view->setEmptyText(
        m_view->model()->rowCount() > 0
            ? tr("Nothing matches the filter.")
            : tr("The scene is empty.\n\nBuild one from the Add menu, or drop a motion capture here."));
}

} // namespace marey::tree
