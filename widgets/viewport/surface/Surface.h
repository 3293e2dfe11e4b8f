#pragma once

#include "widgets/render/Renderer.h"

#include <QWidget>

#include <functional>

namespace marey::viewport {

/// A widget that shows what a Renderer draws. It owns the Renderer, and the OpenGL context that it needs.
class Surface
{
public:
    struct Shot {
        const eval::Drawables &drawables;
        render::Camera camera;
        render::Options options;
    };

    struct Client {
        /// What to draw now.
        std::function<Shot()> compose;
        /// Hears that the picture is up to date.
        std::function<void(const render::Statistics &)> finish;
        /// Hears why there is no Renderer.
        std::function<void(const QString &)> fail;
    };

    /// The kind that is faster with this display's driver. The display must have OpenGL.
    static std::unique_ptr<Surface> create(Client client, QWidget *parent);

    Surface() = default;
    virtual ~Surface() = default;
    Q_DISABLE_COPY_MOVE(Surface)

    virtual QWidget &widget() = 0;
    /// Has the picture drawn again, soon.
    virtual void redraw() = 0;
    virtual QImage picture() = 0;
};

} // namespace marey::viewport
