#pragma once

#include "model/assets/Material.h"
#include "widgets/render/passes/Shaders.h"
#include "widgets/render/passes/View.h"

#include <QImage>

#include <future>
#include <map>

namespace marey::render {

/// The images of materials, decoded on other threads and kept on the GPU for as long as every picture uses them.
class Textures
{
public:
    explicit Textures(const Quality &quality);

    /// Starts to decode the material's images.
    void request(const assets::Material &material);
    /// Uploads those that are decoded, and forgets those that have not been requested since the last call.
    void settle(const View &view);
    /// Binds one of a material's maps to the unit for it. False if it has none, or none that is decoded.
    bool bind(const assets::Material &material, int map);

private:
    struct Entry {
        std::future<QImage> decoding;
        std::optional<GlTexture> texture;
        bool isRequested = false;
    };
    /// An image, and whether it holds colours and not numbers.
    using Key = std::pair<assets::ImagePtr, bool>;

    static Key keyOf(const assets::Material &material, int map);
    const GlSampler &samplerFor(const assets::Texture &texture);

    int m_size;
    bool m_waits;
    std::map<Key, Entry> m_entries;
    std::map<std::pair<std::array<assets::Texture::Wrap, 2>, bool>, GlSampler> m_samplers;
};

} // namespace marey::render
