#pragma once

#include "widgets/render/passes/Gl.h"

#include <Eigen/Core>
#include <QStringList>

namespace marey::render {

struct Quality {
    /// For each pixel of a body.
    int samples = 4;
    /// Texels along a side of the shadow map.
    int shadowSize = 1024;
    /// Along a side of the square that softens a shadow.
    int shadowTaps = 2;
    /// Of more particles than this in all, an even share is drawn.
    std::size_t mostParticles = std::numeric_limits<std::size_t>::max();
};

/// The texture units that shaders read.
inline constexpr int layerUnit = 0;
inline constexpr int shadowUnit = 1;

/// A linked program, owned by Shaders. It must be in use for `set`.
class Program
{
public:
    explicit Program(GLuint name) : m_name(name) {}

    void use() const { glUseProgram(m_name); }
    void set(const char *name, int value) const { glUniform1i(at(name), value); }
    void set(const char *name, float value) const { glUniform1f(at(name), value); }
    void set(const char *name, const Eigen::Vector2f &value) const { glUniform2fv(at(name), 1, value.data()); }
    void set(const char *name, const Eigen::Vector3f &value) const { glUniform3fv(at(name), 1, value.data()); }
    void set(const char *name, const Eigen::Matrix3f &value) const { glUniformMatrix3fv(at(name), 1, 0, value.data()); }
    void set(const char *name, const Eigen::Matrix4f &value) const { glUniformMatrix4fv(at(name), 1, 0, value.data()); }

private:
    GLint at(const char *name) const { return glGetUniformLocation(m_name, name); }

    GLuint m_name;
};

/// Builds programs from resources/shaders, and owns them.
class Shaders
{
public:
    explicit Shaders(const Quality &quality) : m_quality(quality) {}
    ~Shaders();
    Q_DISABLE_COPY_MOVE(Shaders)

    const Quality &quality() const { return m_quality; }
    /// The fragment shader is its files one after another. Both stages begin with the quality and view.glsl.
    Program build(const QString &vertex, const QStringList &fragment);
    /// Why the first program that failed did; empty if none has.
    const QString &failure() const { return m_failure; }

private:
    void attach(GLuint program, GLenum stage, const QStringList &files);
    void fail(const QString &file, const char *log);

    Quality m_quality;
    std::vector<GLuint> m_programs;
    QString m_failure;
};

} // namespace marey::render
