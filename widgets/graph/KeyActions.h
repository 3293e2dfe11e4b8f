#pragma once

#include "model/edit/keys/CopyKeys.h"
#include "widgets/graph/GraphModel.h"
#include "widgets/graph/ShapeActions.h"

#include <QMenu>

namespace marey::graph {

/// The commands that make, remove and change keys.
class KeyActions : public QObject
{
    Q_OBJECT

public:
    /// All shortcuts but K work only while `panel` has the focus.
    KeyActions(GraphModel &model, QWidget &panel);

    void fillMenu(QMenu &menu) const;
    QAction *setKeyAction() const { return m_setKey; }

private:
    void makeEditActions();
    void makeStyleActions();
    void updateState();
    void setKey();
    void remove(const QString &name);
    void paste(edit::Paste mode);

    GraphModel &m_model;
    QWidget &m_panel;
    QAction *m_setKey = nullptr;
    QAction *m_delete = nullptr;
    QAction *m_selectAll = nullptr;
    QAction *m_cut = nullptr;
    QAction *m_copy = nullptr;
    QAction *m_paste = nullptr;
    QAction *m_scale = nullptr;
    QAction *m_snap = nullptr;
    QAction *m_pasteRelative = nullptr;
    QList<QAction *> m_styles;
    ShapeActions *m_shapes;
};

} // namespace marey::graph
