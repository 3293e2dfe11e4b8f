#pragma once

#include "widgets/graph/GraphModel.h"

#include <QMenu>

namespace marey::graph {

/// The commands that act on whole curves: those of GraphModel::selectedCurves.
class CurveActions : public QObject
{
    Q_OBJECT

public:
    CurveActions(GraphModel &model, QObject *parent);

    void fillMenu(QMenu &menu) const;

private:
    /// An action that is checked while `has` holds for all the curves, and calls `set` on each when it is toggled.
    QAction *addSetting(const QString &text, const QString &tip, const QString &stepName,
                        std::function<bool(const scene::Curve &)> has,
                        const std::function<void(scene::Curve &, bool on)> &set);
    QAction *addExtension(const QString &text, const QString &tip, scene::Extension extension);

    void addTypes();
    /// The selected curves or, where nothing shown has a curve, the channels shown.
    std::vector<ChannelRef> expressionTargets() const;
    void deleteCurves();
    void updateState();

    GraphModel &m_model;
    std::vector<std::pair<QAction *, std::function<bool(const scene::Curve &)>>> m_settings;
    QList<QAction *> m_types;
    QList<QAction *> m_extensions;
    QAction *m_expression = nullptr;
    QAction *m_mute = nullptr;
    QAction *m_merge = nullptr;
    QAction *m_clear = nullptr;
};

} // namespace marey::graph
