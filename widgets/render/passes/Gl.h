#pragma once

#include <epoxy/gl.h>

#include <QRect>

namespace marey::render {

/// Owns the name of one OpenGL object. `Make` and `Release` are epoxy's function pointers.
template <auto &Make, auto &Release>
class GlObject
{
public:
    GlObject() { Make(1, &m_name); }
    ~GlObject() { Release(1, &m_name); }
    Q_DISABLE_COPY_MOVE(GlObject)

    GLuint name() const { return m_name; }

private:
    GLuint m_name = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;
using GlRenderbuffer = GlObject<glGenRenderbuffers, glDeleteRenderbuffers>;
using GlSampler = GlObject<glGenSamplers, glDeleteSamplers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;

/// Turns a capability on for as long as it lives.
class GlEnabled
{
public:
    explicit GlEnabled(GLenum capability) : m_capability(capability) { glEnable(capability); }
    ~GlEnabled() { glDisable(m_capability); }
    Q_DISABLE_COPY_MOVE(GlEnabled)

private:
    GLenum m_capability;
};

/// Confines drawing to a rectangle, measured from the bottom left, for as long as it lives.
class GlScissor : GlEnabled
{
public:
    explicit GlScissor(const QRect &area) : GlEnabled(GL_SCISSOR_TEST)
    {
        glScissor(area.x(), area.y(), area.width(), area.height());
    }
};

inline int glInteger(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

/// Leaves the buffer bound.
template <typename Items>
void upload(GLenum target, const GlBuffer &buffer, const Items &items, GLenum usage)
{
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(items.size() * sizeof(items[0])), items.data(), usage);
}

/// Feeds an attribute with floats from the bound array buffer. Integers are scaled to run from 0 to 1.
inline void bindAttribute(GLuint location, int floats, std::size_t stride, std::size_t offset, GLuint divisor,
                          GLenum type = GL_FLOAT)
{
    glEnableVertexAttribArray(location);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto *pointer = reinterpret_cast<const void *>(offset);
    glVertexAttribPointer(location, floats, type, GL_TRUE, static_cast<GLsizei>(stride), pointer);
    glVertexAttribDivisor(location, divisor);
}

} // namespace marey::render
