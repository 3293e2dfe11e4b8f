#pragma once

#include "widgets/graph/GraphModel.h"

#include <QAction>
#include <QMenu>

namespace marey::graph {

/// The commands that shape the curve between keys: how keys leave, their handles, and eases.
class ShapeActions : public QObject
{
    Q_OBJECT

public:
    ShapeActions(GraphModel &model, QObject *parent);

    void fillMenu(QMenu &menu) const;

private:
    void makeLeavingActions();
    void makeHandleActions();
    void makeEaseActions();
    void apply(const QString &step, const scene::Scene &edited);
    void updateState();

    GraphModel &m_model;
    /// In the order of scene::Leaving, and of scene::Handles.
    QList<QAction *> m_leavings;
    QList<QAction *> m_handles;
    QAction *m_weighted = nullptr;
    QList<QAction *> m_eases;
};

} // namespace marey::graph
