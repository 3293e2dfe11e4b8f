#include "widgets/viewport/surface/Surface.h"

#include "widgets/viewport/surface/GlSurface.h"
#include "widgets/viewport/surface/ImageSurface.h"

namespace marey::viewport {

std::unique_ptr<Surface> Surface::create(Client client, QWidget *parent)
{
    if (qEnvironmentVariable("MAREY_SURFACE") != u"gl") {
        auto image = std::make_unique<ImageSurface>(client, parent);
        if (image->drawsInSoftware())
            return image;
    }
    return std::make_unique<GlSurface>(std::move(client), parent);
}

} // namespace marey::viewport
