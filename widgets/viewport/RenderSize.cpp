#include "widgets/viewport/RenderSize.h"

#include "widgets/render/film/Shot.h"

#include <QSettings>

namespace marey::viewport {

namespace {

constexpr auto key = "render/size";

} // namespace

QSize renderSize()
{
    const QSize size = QSettings().value(key).toSize();
    return render::checkSize(size) ? size : render::usualPictureSize;
}

void setRenderSize(const QSize &size)
{
    QSettings().setValue(key, size);
}

} // namespace marey::viewport
