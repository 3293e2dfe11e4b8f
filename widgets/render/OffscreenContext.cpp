#include "widgets/render/OffscreenContext.h"

#include "widgets/render/passes/Gl.h"

#include <epoxy/egl.h>

#include <span>

namespace marey::render {

namespace {

EGLContext contextOn(EGLDisplay display)
{
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return EGL_NO_CONTEXT;
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    return eglCreateContext(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

EGLDisplay softwareDisplay()
{
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_base"))
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        if (QByteArray(eglQueryDeviceStringEXT(device, EGL_EXTENSIONS)).contains("EGL_MESA_device_software"))
            return eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    }
    return EGL_NO_DISPLAY;
}

} // namespace

struct OffscreenContext::Target {
    GlFramebuffer framebuffer;
    GlRenderbuffer color;
    QSize size;
};

Result<std::unique_ptr<OffscreenContext>> OffscreenContext::create()
{
    const auto failure = [](const QString &cause) { return Diagnostic{"Cannot draw without a display: " + cause}; };
    if (!epoxy_has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless"))
        return failure("Mesa's EGL is not installed");
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    EGLContext context = contextOn(display);
    if (context == EGL_NO_CONTEXT)
        context = contextOn(display = softwareDisplay());
    if (context == EGL_NO_CONTEXT)
        return failure("no driver offers OpenGL 3.3, and Mesa's software one (libgl1-mesa-dri) is not installed");
    std::unique_ptr<OffscreenContext> made(new OffscreenContext(display, context));
    if (!eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return failure("the driver's context cannot be used on this thread");
    made->m_target = std::make_unique<Target>();
    return made;
}

OffscreenContext::OffscreenContext(void *display, void *context) : m_display(display), m_context(context) {}

// The display is not terminated, because every context in the process shares it.
OffscreenContext::~OffscreenContext()
{
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
    m_target.reset();
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_display, m_context);
}

Result<QImage> OffscreenContext::capture(const QSize &size, const std::function<void()> &draw, bool hasAlpha)
{
    eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context);
    const int largest = std::min(glInteger(GL_MAX_RENDERBUFFER_SIZE), glInteger(GL_MAX_TEXTURE_SIZE));
    if (size.isEmpty() || size.width() > largest || size.height() > largest)
        return Diagnostic{QString("A picture's width and height must be from 1 to %1 pixels").arg(largest)};

    glBindFramebuffer(GL_FRAMEBUFFER, m_target->framebuffer.name());
    if (std::exchange(m_target->size, size) != size) {
        glBindRenderbuffer(GL_RENDERBUFFER, m_target->color.name());
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width(), size.height());
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, m_target->color.name());
    }
    draw();

    QImage image(size, hasAlpha ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBX8888);
    if (!image.isNull())
        glReadPixels(0, 0, size.width(), size.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    const GLenum error = glGetError();
    if (image.isNull() || error == GL_OUT_OF_MEMORY)
        return Diagnostic{"There is not enough memory for a picture of this size"};
    if (error != GL_NO_ERROR)
        return Diagnostic{QString("Drawing failed with OpenGL error 0x%1").arg(error, 0, 16)};
    return std::move(image).mirrored();
}

} // namespace marey::render
