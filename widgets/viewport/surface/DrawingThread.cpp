#include "widgets/viewport/surface/DrawingThread.h"

namespace marey::viewport {

namespace {

/// Unlike a QFuture, the result never has its work done by the thread that waits for it.
template <typename Work>
std::future<std::invoke_result_t<Work>> queue(QThreadPool &thread, Work work, std::function<void()> whenReady = [] {})
{
    const auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
    auto result = task->get_future();
    thread.start([task, whenReady = std::move(whenReady)] {
        (*task)();
        whenReady();
    });
    return result;
}

} // namespace

DrawingThread::DrawingThread()
{
    m_nowhere.create();
    m_thread.setMaxThreadCount(1);
    m_thread.setExpiryTimeout(-1);
    m_thread.start([this] {
        m_context = std::make_unique<QOpenGLContext>();
        if (!m_context->create() || !m_context->makeCurrent(&m_nowhere))
            m_context.reset();
    });
}

DrawingThread::~DrawingThread()
{
    m_isEnding = true;
    m_thread.start([this] {
        m_renderer.reset();
        m_framebuffer.reset();
        m_context.reset();
    });
    m_thread.waitForDone();
}

bool DrawingThread::isSoftware()
{
    return queue(m_thread, [this] { return m_context && render::Renderer::isSoftware(); }).get();
}

std::future<Result<DrawingThread::Drawing>> DrawingThread::draw(Surface::Shot shot, const QSize &pixels,
                                                                std::function<void()> whenReady)
{
    shot.options.isAbandoned = [this] { return m_isEnding.load(); };
    auto work = [this, drawables = shot.drawables, camera = shot.camera, options = std::move(shot.options),
                 pixels]() mutable { return drawNow({drawables, camera, std::move(options)}, pixels); };
    return queue(m_thread, std::move(work), std::move(whenReady));
}

Result<DrawingThread::Drawing> DrawingThread::drawNow(const Surface::Shot &shot, const QSize &pixels)
{
    const auto start = std::chrono::steady_clock::now();
    if (!m_renderer) {
        auto renderer = render::Renderer::create();
        if (!renderer)
            return renderer.error();
        m_renderer = std::move(*renderer);
    }
    if (!m_framebuffer || m_framebuffer->size() != pixels)
        m_framebuffer = std::make_unique<QOpenGLFramebufferObject>(pixels);
    m_framebuffer->bind();
    const render::Statistics statistics = m_renderer->render(shot.drawables, shot.camera, pixels, shot.options);
    QImage picture = m_framebuffer->toImage().convertToFormat(QImage::Format_RGB32);
    return Drawing{std::move(picture), statistics, std::chrono::steady_clock::now() - start};
}

} // namespace marey::viewport
