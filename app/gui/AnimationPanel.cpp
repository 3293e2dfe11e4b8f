#include "app/gui/AnimationPanel.h"

#include "widgets/common/Actions.h"
#include "widgets/graph/GraphPanel.h"
#include "widgets/timeline/TransportBar.h"

#include <QMenuBar>
#include <QVBoxLayout>

namespace marey::gui {

AnimationPanel::AnimationPanel(Session &session, QWidget *parent) : QWidget(parent), m_menus(new QMenuBar(this))
{
    auto *graph = new graph::GraphPanel(session.workspace, this);
    auto *transport = new timeline::TransportBar(session.workspace, session.playback, this);
    connect(graph, &graph::GraphPanel::scrubStarted, this, [&session] { session.playback.setPlaying(false); });

    m_menus->setNativeMenuBar(false);
    transport->commands().fillMenu(*m_menus->addMenu(tr("Play&back")));
    QMenu &keys = *m_menus->addMenu(tr("&Keys"));
    graph->fillKeysMenu(keys);
    keys.addSeparator();
    keys.addAction(transport->commands().autoKey);
    graph->fillCurvesMenu(*m_menus->addMenu(tr("&Curves")));
    QMenu &view = *m_menus->addMenu(tr("&Graph"));
    graph->fillViewMenu(view);
    view.addSeparator();
    view.addAction(common::makeToggle(this,
                                      {tr("Time in &Seconds"), tr("Mark the rulers in seconds instead of frames")},
                                      false, [graph, transport](bool on) {
                                          const auto unit = on ? common::TimeUnit::Seconds : common::TimeUnit::Frames;
                                          graph->setTimeUnit(unit);
                                          transport->slider().setTimeUnit(unit);
                                      }));

    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    graph->setLeadingWidget(m_menus);
    column->addWidget(graph, 1);
    column->addWidget(transport);
}

QList<QAction *> AnimationPanel::windowActions() const
{
    QList<QAction *> all;
    for (const QAction *title : m_menus->actions()) {
        for (QAction *action : title->menu()->actions()) {
            if (!action->shortcut().isEmpty() && action->shortcutContext() == Qt::WindowShortcut)
                all << action;
        }
    }
    return all;
}

} // namespace marey::gui
