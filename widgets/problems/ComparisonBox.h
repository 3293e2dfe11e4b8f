#pragma once

#include "model/document/LastRepair.h"

#include <QWidget>

class QCheckBox;
class QLabel;

namespace marey::problems {

/// The figures before and after the last repair, and the switch for its ghost, which goes when the box does. It hides
/// itself while there is no repair to compare.
class ComparisonBox : public QWidget
{
    Q_OBJECT

public:
    ComparisonBox(document::LastRepair &repair, QWidget *parent);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void refresh();
    void updateGhost();

    document::LastRepair &m_repair;
    QLabel *m_figures;
    QLabel *m_effect;
    QCheckBox *m_ghost;
};

} // namespace marey::problems
