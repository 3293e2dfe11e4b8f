#include "widgets/render/passes/Shaders.h"

#include <QFile>

namespace marey::render {

GLuint Program::linked() const
{
    return m_shaders.linked(m_index);
}

Shaders::~Shaders()
{
    for (const Recipe &recipe : m_recipes) {
        for (const auto &[lights, program] : recipe.programs)
            glDeleteProgram(program);
    }
}

Program Shaders::build(const QStringList &vertex, const QStringList &fragment, const QByteArray &defines,
                       std::vector<const char *> captured)
{
    Recipe &recipe = m_recipes.emplace_back(
        Recipe{defines + read(vertex), defines + read(fragment), vertex.last(), fragment.last(), std::move(captured)});
    recipe.usesLights = QByteArray(recipe.vertex + recipe.fragment).contains("lampAt(lamp,");
    linked(m_recipes.size() - 1);
    return {*this, m_recipes.size() - 1};
}

QByteArray Shaders::read(const QStringList &files)
{
    QByteArray source;
    for (const QString &name : QStringList("view.glsl") + files) {
        QFile file(":/shaders/" + name);
        if (!file.open(QIODevice::ReadOnly))
            fail(name, "it is not built into the program");
        source += file.readAll();
    }
    return source;
}

GLuint Shaders::linked(std::size_t recipe)
{
    Recipe &wanted = m_recipes[recipe];
    const auto [entry, isNew] = wanted.programs.try_emplace(wanted.usesLights ? m_lights : std::pair(0, 0));
    if (isNew)
        entry->second = link(wanted);
    return entry->second;
}

GLuint Shaders::link(const Recipe &recipe)
{
    const GLuint name = glCreateProgram();
    attach(name, GL_VERTEX_SHADER, recipe.vertex, recipe.vertexFile);
    attach(name, GL_FRAGMENT_SHADER, recipe.fragment, recipe.fragmentFile);
    glTransformFeedbackVaryings(name, static_cast<GLsizei>(recipe.captured.size()), recipe.captured.data(),
                                GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(name);

    GLint isLinked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &isLinked);
    if (isLinked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(name, log.size(), nullptr, log.data());
        fail(recipe.fragmentFile, log.data());
        return name;
    }
    if (const GLuint block = glGetUniformBlockIndex(name, "View"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(name, block, 0);
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "layer"), layerUnit);
    glUniform1i(glGetUniformLocation(name, "contactMap"), contactUnit);
    for (int shadow = 0; shadow < Lighting::maxShadows; ++shadow)
        glUniform1i(glGetUniformLocation(name, ("shadowMap" + std::to_string(shadow)).c_str()), shadowUnit + shadow);
    return name;
}

void Shaders::attach(GLuint program, GLenum stage, const QByteArray &body, const QString &file)
{
    const QByteArray source =
        QString("#version 330 core\n#define SAMPLES %1\n#define SHADOW_SIZE %2\n#define "
                "SHADOW_TAPS %3\n#define SCENE_LIGHTS %4\n#define SHADOWS %5\n#define CONTACTS %6\n")
            .arg(m_quality.samples)
            .arg(m_quality.shadowSize)
            .arg(m_quality.shadowTaps)
            .arg(m_lights.first)
            .arg(m_lights.second)
            .arg(m_quality.hasContactShadows ? 1 : 0)
            .toUtf8() +
        body;
    const GLuint shader = glCreateShader(stage);
    const char *text = source.constData();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        fail(file, log.data());
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

void Shaders::fail(const QString &file, const char *log)
{
    if (m_failure.isEmpty())
        m_failure = QString("The shader %1 could not be built: %2").arg(file, QString(log).trimmed());
}

} // namespace marey::render
