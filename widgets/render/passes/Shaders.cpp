#include "widgets/render/passes/Shaders.h"

#include <QFile>

namespace marey::render {

Shaders::~Shaders()
{
    for (const GLuint program : m_programs)
        glDeleteProgram(program);
}

Program Shaders::build(const QString &vertex, const QStringList &fragment)
{
    const GLuint name = m_programs.emplace_back(glCreateProgram());
    attach(name, GL_VERTEX_SHADER, {vertex});
    attach(name, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name);

    const Program program(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(name, log.size(), nullptr, log.data());
        fail(fragment.last(), log.data());
        return program;
    }
    if (const GLuint block = glGetUniformBlockIndex(name, "View"); block != GL_INVALID_INDEX)
        glUniformBlockBinding(name, block, 0);
    program.use();
    program.set("layer", layerUnit);
    program.set("shadowMap", shadowUnit);
    return program;
}

void Shaders::attach(GLuint program, GLenum stage, const QStringList &files)
{
    QByteArray source =
        QString("#version 330 core\n#define SAMPLES %1\n#define SHADOW_SIZE %2\n#define SHADOW_TAPS %3\n")
            .arg(m_quality.samples)
            .arg(m_quality.shadowSize)
            .arg(m_quality.shadowTaps)
            .toUtf8();
    for (const QString &name : QStringList("view.glsl") + files) {
        QFile file(":/shaders/" + name);
        if (!file.open(QIODevice::ReadOnly))
            fail(name, "it is not built into the program");
        source += file.readAll();
    }
    const GLuint shader = glCreateShader(stage);
    const char *text = source.constData();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        fail(files.last(), log.data());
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
