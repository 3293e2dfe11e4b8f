#pragma once

#include "tests/support/Input.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/graph/GraphPanel.h"

#include <QMenuBar>

namespace marey::test {

/// A graph panel with its menus, in a window of its own, showing one channel.
struct Graph {
    explicit Graph(const scene::Scene &scene = ballScene(), ChannelRef channel = test::channel("ball", "translation.y"))
        : shown(std::move(channel)), document(catalog(), scene)
    {
        auto *bar = new QMenuBar;
        panel.setLeadingWidget(bar);
        panel.fillKeysMenu(*bar->addMenu("Keys"));
        panel.fillCurvesMenu(*bar->addMenu("Curves"));
        panel.fillViewMenu(*bar->addMenu("Graph"));
        panel.resize(1000, 460);
        activate(canvas);
        workspace.setSelection({.channels = {shown}});
    }

    QPointF at(double time, double value) const { return canvas.position(shown, time, value).toPoint(); }
    const scene::Curve &curve() const { return *document.scene().find(shown.node)->curve(shown.channel); }
    int steps() { return document.undoStack().index(); }

    QList<double> times() const
    {
        QList<double> all;
        for (const scene::Key &key : curve().keys)
            all << key.time;
        return all;
    }

    QList<double> selectedTimes() const
    {
        QList<double> all;
        for (const auto &[channel, times] : canvas.model().selectedKeys())
            all << QList<double>(times.begin(), times.end());
        return all;
    }

    ChannelRef shown;
    document::Document document;
    document::Workspace workspace{document};
    graph::GraphPanel panel{workspace};
    graph::CurveCanvas &canvas = panel.curves();
};

} // namespace marey::test
