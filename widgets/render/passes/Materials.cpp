#include "widgets/render/passes/Materials.h"

namespace marey::render {

using assets::Material;

void Materials::use(const Material &material, bool isFlat, Pass pass, const Eigen::Matrix4f &toClip)
{
    QByteArray defines;
    const auto define = [&](const QByteArray &name, bool isOn) {
        defines += "#define " + name + (isOn ? " 1\n" : " 0\n");
    };
    const bool isLit = pass != Pass::Depth && !material.isUnlit;
    std::array<bool, Material::MapCount> has{};
    for (int map = 0; map < Material::MapCount; ++map)
        define("MAP" + QByteArray::number(map),
               has[map] = (isLit || map == Material::BaseColor) && m_textures.bind(material, map));
    // Software shades a whole block of pixels for each of a model's tiny triangles.
    if (m_shaders.quality().meshError > 0)
        defines += "#define TAPS 1\n";
    define("FLAT", isLit && isFlat);
    define("UNLIT", !isLit);
    define("DEPTH_ONLY", pass == Pass::Depth);
    define("CUT_OUT", pass != Pass::Blended && material.alpha != Material::Alpha::Opaque);
    define("BLENDED", pass == Pass::Blended);
    if (!m_programs.contains(defines))
        m_programs.emplace(defines,
                           m_shaders.build({"model.vert"}, {"shadow.glsl", "shade.glsl", "material.frag"}, defines));

    const Program &program = m_programs.at(defines);
    const auto awaits = [&](int map) { return material.maps[map].image && !has[map]; };
    program.use();
    program.set("projection", toClip);
    program.set("baseColor", material.baseColor);
    program.set("metallic", awaits(Material::MetallicRoughness) ? 0 : material.metallic);
    program.set("roughness", material.roughness);
    program.set("emissive", Eigen::Vector3f((awaits(Material::Emissive) ? 0.0F : 1.0F) * material.emissive));
    // The solid parts of hair and leaves are drawn first, since their triangles are not sorted.
    program.set("cutoff", material.alpha == Material::Alpha::Mask ? material.cutoff
                          : pass == Pass::Depth                   ? 0.5F
                                                                  : 0.98F);
    for (int map = 0; map < Material::MapCount; ++map) {
        if (!has[map])
            continue;
        const QByteArray number = QByteArray::number(map);
        const assets::Texture &texture = material.maps[map];
        program.set(QByteArray("map" + number).constData(), firstFreeUnit + map);
        program.set(QByteArray("transform" + number).constData(), texture.transform.matrix());
        program.set(QByteArray("set" + number).constData(), texture.set);
        program.set(QByteArray("strength" + number).constData(), texture.strength);
    }
}

} // namespace marey::render
