#pragma once

#include "model/base/Result.h"
#include "widgets/render/Camera.h"
#include "widgets/render/Options.h"

#include <QSize>

#include <memory>

namespace marey::render {

/// What one picture cost.
struct Statistics {
    int drawCalls = 0;
    /// Those of capsules and meshes, in all passes.
    std::size_t triangles = 0;
    /// Meshes that were not on the GPU yet.
    int meshUploads = 0;
    /// One particle in this many was drawn.
    int thinning = 1;
    /// Some were still being decoded, so the picture should soon be drawn again. Never for a final one.
    bool lacksTextures = false;
};

/// A final picture takes its time, even without a GPU. A draft has jagged edges and coarse shadows.
enum class Purpose { Interactive, Final, Draft };

/// Draws Drawables with OpenGL 3.3 core. The context that was current when it was made must be current for every call,
/// and when it is destroyed.
class Renderer
{
public:
    /// Fails, saying why, if the current context will not do.
    static Result<std::unique_ptr<Renderer>> create(Purpose purpose = Purpose::Interactive);
    ~Renderer();

    /// Whether the current context draws without a graphics card.
    static bool isSoftware();

    /// Fills the bound framebuffer, which needs only colour and is `size` device pixels large.
    Statistics render(const eval::Drawables &drawables, const Camera &camera, const QSize &size,
                      const Options &options = {});

private:
    struct Passes;

    explicit Renderer(std::unique_ptr<Passes> passes);

    std::unique_ptr<Passes> m_passes;
};

} // namespace marey::render
