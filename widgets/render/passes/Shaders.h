#pragma once

#include "widgets/render/passes/Gl.h"
#include "widgets/render/passes/Lighting.h"

#include <Eigen/Core>
#include <QStringList>

#include <map>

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
    /// The same, where they would cover the picture or a shadow map more times over than this.
    float mostOverdraw = std::numeric_limits<float>::max();
    /// The pixels by which a coarser mesh that is drawn in place of another may stray from it.
    float meshError = 0;
    /// Pixels along a side, to which larger textures are scaled down.
    int textureSize = 4096;
    /// Otherwise a picture is drawn without the textures that are still being decoded.
    bool waitsForTextures = true;
    bool hasContactShadows = true;
};

/// The texture units that shaders read.
inline constexpr int layerUnit = 0;
inline constexpr int contactUnit = 1;
/// The first of one for each shadow.
inline constexpr int shadowUnit = 2;
/// This one and those after it are for whatever a single draw needs.
inline constexpr int firstFreeUnit = shadowUnit + Lighting::maxShadows;

class Shaders;

/// One of the programs of a Shaders. It must be in use for `set`, and may forget what was set for an earlier picture.
class Program
{
public:
    Program(Shaders &shaders, std::size_t index) : m_shaders(shaders), m_index(index) {}

    void use() const { glUseProgram(linked()); }
    void set(const char *name, int value) const { glUniform1i(at(name), value); }
    void set(const char *name, float value) const { glUniform1f(at(name), value); }
    void set(const char *name, const Eigen::Vector2f &value) const { glUniform2fv(at(name), 1, value.data()); }
    void set(const char *name, const Eigen::Vector3f &value) const { glUniform3fv(at(name), 1, value.data()); }
    void set(const char *name, const Eigen::Vector4f &value) const { glUniform4fv(at(name), 1, value.data()); }
    void set(const char *name, const Eigen::Matrix3f &value) const { glUniformMatrix3fv(at(name), 1, 0, value.data()); }
    void set(const char *name, const Eigen::Matrix4f &value) const { glUniformMatrix4fv(at(name), 1, 0, value.data()); }

private:
    GLint at(const char *name) const { return glGetUniformLocation(linked(), name); }
    GLuint linked() const;

    Shaders &m_shaders;
    std::size_t m_index;
};

/// Builds programs from resources/shaders, and owns them.
class Shaders
{
public:
    explicit Shaders(const Quality &quality) : m_quality(quality) {}
    ~Shaders();
    Q_DISABLE_COPY_MOVE(Shaders)

    const Quality &quality() const { return m_quality; }
    /// Each shader is its files one after another. Both stages begin with the quality and view.glsl.
    /// `defines` are lines for the preprocessor. What the vertex shader has in `captured` goes to a feedback buffer.
    Program build(const QStringList &vertex, const QStringList &fragment, const QByteArray &defines = {},
                  std::vector<const char *> captured = {});
    /// How many of the scene's own lights the next picture has, and how many shadows. Programs that use them are built
    /// for each number, because in software a loop whose length is not known costs more than all the rest of a shader.
    void setLights(std::pair<int, int> counts) { m_lights = counts; }
    /// Why the first program that failed did; empty if none has.
    const QString &failure() const { return m_failure; }

private:
    friend Program;

    struct Recipe {
        QByteArray vertex;
        QByteArray fragment;
        /// For messages.
        QString vertexFile;
        QString fragmentFile;
        std::vector<const char *> captured;
        bool usesLights = false;
        /// By the numbers of lights and shadows.
        std::map<std::pair<int, int>, GLuint> programs;
    };

    QByteArray read(const QStringList &files);
    GLuint linked(std::size_t recipe);
    GLuint link(const Recipe &recipe);
    void attach(GLuint program, GLenum stage, const QByteArray &body, const QString &file);
    void fail(const QString &file, const char *log);

    Quality m_quality;
    std::vector<Recipe> m_recipes;
    std::pair<int, int> m_lights{0, 1};
    QString m_failure;
};

} // namespace marey::render
