#pragma once

#include "widgets/viewport/Navigator.h"

#include <QWidget>

namespace marey::viewport {

/// Shows which way the world's axes point from where the camera is.
class AxisTriad : public QWidget
{
public:
    AxisTriad(const Navigator &navigator, QWidget *parent);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Eigen::Matrix3d m_worldToCamera;
};

} // namespace marey::viewport
