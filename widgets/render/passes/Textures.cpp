#include "widgets/render/passes/Textures.h"

#include <QBuffer>
#include <QImageReader>
#include <QThreadPool>

namespace marey::render {

using assets::Material;

namespace {

/// Null if it is damaged.
QImage decoded(const assets::Image &image, int mostSide)
{
    QByteArray bytes = QByteArray::fromRawData(image.bytes().data(), image.size);
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer);
    if (const QSize size = reader.size(); std::max(size.width(), size.height()) > mostSide)
        reader.setScaledSize(size.boundedTo({mostSide, mostSide}));
    return reader.read().convertToFormat(QImage::Format_RGBA8888);
}

} // namespace

Textures::Textures(const Quality &quality)
    : m_size(std::min(quality.textureSize, glInteger(GL_MAX_TEXTURE_SIZE))), m_waits(quality.waitsForTextures)
{
    // Megabytes, for the largest image that a model may have.
    QImageReader::setAllocationLimit(1100);
}

Textures::Key Textures::keyOf(const Material &material, int map)
{
    return {material.maps[map].image, map == Material::BaseColor || map == Material::Emissive};
}

void Textures::request(const Material &material)
{
    for (int map = 0; map < (material.isUnlit ? 1 : Material::MapCount); ++map) {
        if (!material.maps[map].image)
            continue;
        const auto [entry, isNew] = m_entries.try_emplace(keyOf(material, map));
        entry->second.isRequested = true;
        if (!isNew)
            continue;
        const auto task = std::make_shared<std::packaged_task<QImage()>>(
            [image = entry->first.first, size = m_size] { return decoded(*image, size); });
        entry->second.decoding = task->get_future();
        QThreadPool::globalInstance()->start([task] { (*task)(); });
    }
}

void Textures::settle(const View &view)
{
    std::erase_if(m_entries, [](const auto &entry) { return !entry.second.isRequested; });
    // A short wait spares small textures a flash of plain colour.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(15);
    for (auto &[key, entry] : m_entries) {
        entry.isRequested = false;
        if (!entry.decoding.valid())
            continue;
        if (!m_waits && entry.decoding.wait_until(deadline) != std::future_status::ready) {
            view.statistics.lacksTextures = true;
            continue;
        }
        const QImage image = entry.decoding.get();
        if (image.isNull())
            continue;
        glBindTexture(GL_TEXTURE_2D, entry.texture.emplace().name());
        glTexImage2D(GL_TEXTURE_2D, 0, key.second ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width(), image.height(), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.constBits());
        glGenerateMipmap(GL_TEXTURE_2D);
        glBindTexture(GL_TEXTURE_2D, 0);
    }
}

const GlSampler &Textures::samplerFor(const assets::Texture &texture)
{
    const auto [entry, isNew] = m_samplers.try_emplace({texture.wrap, texture.isSharp});
    if (const GLuint name = entry->second.name(); isNew) {
        constexpr std::array wraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
        glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(texture.wrap[0])));
        glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(texture.wrap[1])));
        glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, texture.isSharp ? GL_NEAREST : GL_LINEAR);
        glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    return entry->second;
}

bool Textures::bind(const Material &material, int map)
{
    const auto found = m_entries.find(keyOf(material, map));
    if (found == m_entries.end() || !found->second.texture)
        return false;
    glActiveTexture(GL_TEXTURE0 + firstFreeUnit + map);
    glBindTexture(GL_TEXTURE_2D, found->second.texture->name());
    glBindSampler(firstFreeUnit + map, samplerFor(material.maps[map]).name());
    glActiveTexture(GL_TEXTURE0 + layerUnit);
    return true;
}

} // namespace marey::render
