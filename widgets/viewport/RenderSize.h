#pragma once

#include <QSize>

namespace marey::viewport {

/// The size of the user's last render, which their settings remember. Frame guides have its shape.
QSize renderSize();
void setRenderSize(const QSize &size);

} // namespace marey::viewport
