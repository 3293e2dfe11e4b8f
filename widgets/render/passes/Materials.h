#pragma once

#include "widgets/render/passes/Textures.h"

namespace marey::render {

/// The programs and textures that draw models' materials.
class Materials
{
public:
    enum class Pass {
        Depth,   ///< Into the shadow map, without what is more than half clear
        Solid,   ///< Whatever hides what is behind it
        Blended, ///< The rest, with its alpha
    };

    explicit Materials(Shaders &shaders) : m_shaders(shaders), m_textures(shaders.quality()) {}

    Textures &textures() { return m_textures; }
    /// Puts a program in use, whose vertex shader is model.vert. A flat surface has no normals.
    void use(const assets::Material &material, bool isFlat, Pass pass, const Eigen::Matrix4f &toClip);

private:
    Shaders &m_shaders;
    Textures m_textures;
    /// By their defines.
    std::map<QByteArray, Program> m_programs;
};

} // namespace marey::render
