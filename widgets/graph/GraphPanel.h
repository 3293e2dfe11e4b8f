#pragma once

#include "widgets/common/Axis.h"
#include "widgets/graph/GraphModel.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QStackedWidget>

namespace marey::graph {

class CurveActions;
class CurveCanvas;
class DopeSheet;
class KeyActions;
class KeyCanvas;
class KeyFields;

/// The curve graph and the dope sheet, under a row with the key fields and the view's switches.
class GraphPanel : public QWidget
{
    Q_OBJECT

public:
    explicit GraphPanel(document::Workspace &workspace, QWidget *parent = nullptr);
    ~GraphPanel() override;

    GraphModel &model() { return m_model; }
    CurveCanvas &curves() const { return *m_curves; }
    DopeSheet &dopeSheet() const { return *m_dopeSheet; }

    /// Puts a widget, such as a menu bar, at the start of the top row.
    void setLeadingWidget(QWidget *widget);
    void fillKeysMenu(QMenu &menu) const;
    void fillCurvesMenu(QMenu &menu) const;
    void fillViewMenu(QMenu &menu) const;
    void setTimeUnit(common::TimeUnit unit);

signals:
    /// The user has taken hold of the playhead.
    void scrubStarted();

private:
    void makeViewActions();
    void fillHeader();
    void showDopeSheet(bool on);

    GraphModel m_model;
    QHBoxLayout *m_header = new QHBoxLayout;
    QStackedWidget *m_pages;
    CurveCanvas *m_curves;
    DopeSheet *m_dopeSheet;
    KeyFields *m_fields;
    KeyActions *m_keyActions;
    CurveActions *m_curveActions;
    QAction *m_showDopeSheet = nullptr;
    QAction *m_fit = nullptr;
    /// Those that apply only to the curve graph.
    QList<QAction *> m_curveViewActions;
};

} // namespace marey::graph
