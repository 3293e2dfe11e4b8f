#include "widgets/graph/GraphPanel.h"

#include "widgets/common/Actions.h"
#include "widgets/graph/CurveActions.h"
#include "widgets/graph/CurveCanvas.h"
#include "widgets/graph/DopeSheet.h"
#include "widgets/graph/KeyActions.h"
#include "widgets/graph/KeyFields.h"
#include "widgets/graph/Legend.h"
#include "widgets/graph/ParameterFields.h"

#include <QBoxLayout>

namespace marey::graph {

using common::makeToggle;

GraphPanel::GraphPanel(document::Workspace &workspace, QWidget *parent)
    : QWidget(parent),
      m_model(workspace),
      m_pages(new QStackedWidget(this)),
      m_curves(new CurveCanvas(m_model, this)),
      m_dopeSheet(new DopeSheet(m_model, this)),
      m_fields(new KeyFields(m_model, this)),
      m_keyActions(new KeyActions(m_model, *this)),
      m_curveActions(new CurveActions(m_model, this))
{
    auto *menu = new QMenu(this);
    menu->setObjectName("keyMenu");
    fillKeysMenu(*menu);
    fillCurvesMenu(*menu);
    for (KeyCanvas *canvas : std::array<KeyCanvas *, 2>{m_curves, m_dopeSheet}) {
        m_pages->addWidget(canvas);
        connect(canvas, &KeyCanvas::scrubStarted, this, &GraphPanel::scrubStarted);
        connect(canvas, &QWidget::customContextMenuRequested, menu,
                [menu, canvas](QPoint at) { menu->popup(canvas->mapToGlobal(at)); });
    }
    makeViewActions();
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(m_header);
    auto *row = new QHBoxLayout;
    column->addLayout(row, 1);
    row->addWidget(new Legend(m_model, this));
    row->addWidget(m_pages, 1);
    fillHeader();
}

GraphPanel::~GraphPanel()
{
    // They refer to the model, which would go before them.
    m_model.disconnect();
    while (!children().isEmpty())
        delete children().last();
}

void GraphPanel::makeViewActions()
{
    m_showDopeSheet = makeToggle(
        this, {tr("&Dope Sheet"), tr("Show keys as rows, to retime many channels at once"), {Qt::Key_D}, "dope-sheet"},
        false, [this](bool on) { showDopeSheet(on); });
    m_fit = common::makeAction(this, {tr("&Fit"), tr("Show the selected keys, or everything"), {Qt::Key_F}, "fit"},
                               [this] { static_cast<KeyCanvas *>(m_pages->currentWidget())->fit(); });
    m_fit->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    addAction(m_fit);
    m_curveViewActions = {
        makeToggle(this, {tr("&Normalise"), tr("Draw every curve from -1 to 1"), {Qt::Key_N}, "normalise"}, false,
                   [this](bool on) { m_curves->setNormalised(on); }),
        makeToggle(this, {tr("&Velocity"), tr("Draw how fast each curve changes"), {}, "velocity"}, false,
                   [this](bool on) { m_curves->setShowsVelocity(on); }),
        makeToggle(this, {tr("&Acceleration"), tr("Draw how fast each curve's velocity changes"), {}, "acceleration"},
                   false, [this](bool on) { m_curves->setShowsAcceleration(on); })};
}

void GraphPanel::setLeadingWidget(QWidget *widget)
{
    widget->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    m_header->insertWidget(0, widget);
}

void GraphPanel::fillHeader()
{
    m_header->setContentsMargins(0, 1, 6, 1);
    m_header->setSpacing(1);
    m_header->addStrut(m_fields->sizeHint().height());
    m_header->addStretch();
    auto *parameters = new ParameterFields(m_model, this);
    connect(parameters, &ParameterFields::formulaTyped, m_fit, &QAction::trigger);
    m_header->addWidget(parameters);
    m_header->addSpacing(4);
    m_header->addWidget(m_fields);
    m_header->addSpacing(6);
    for (QAction *action : QList{m_keyActions->setKeyAction(), m_fit} + m_curveViewActions + QList{m_showDopeSheet})
        m_header->addWidget(common::makeButton(action, this));
}

void GraphPanel::showDopeSheet(bool on)
{
    m_pages->setCurrentIndex(on ? 1 : 0);
    m_model.setScope(on ? GraphModel::Scope::DopeSheet : GraphModel::Scope::Curves);
    for (QAction *action : std::as_const(m_curveViewActions))
        action->setEnabled(!on);
}

void GraphPanel::fillKeysMenu(QMenu &menu) const
{
    m_keyActions->fillMenu(menu);
}

void GraphPanel::fillCurvesMenu(QMenu &menu) const
{
    m_curveActions->fillMenu(menu);
}

void GraphPanel::fillViewMenu(QMenu &menu) const
{
    menu.addActions({m_fit, m_showDopeSheet});
    menu.addSeparator();
    menu.addActions(m_curveViewActions);
}

void GraphPanel::setTimeUnit(common::TimeUnit unit)
{
    m_curves->setTimeUnit(unit);
    m_dopeSheet->setTimeUnit(unit);
    m_fields->setTimeUnit(unit);
}

} // namespace marey::graph
