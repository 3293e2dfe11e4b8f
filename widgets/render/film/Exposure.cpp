#include "widgets/render/film/Exposure.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace marey::render {

void Exposure::add(const QImage &picture)
{
    const auto addUp = [&](const QImage &own) {
        m_sums.resize(own.sizeInBytes());
        const uchar *bytes = own.constBits();
        const bool hasAlpha = own.hasAlphaChannel();
        for (std::size_t at = 0; at < m_sums.size(); ++at)
            m_sums[at] += at % 4 == 3 || hasAlpha ? bytes[at] : bytes[at] * bytes[at];
    };
    if (++m_count == 1)
        m_first = picture;
    if (m_count == 2)
        addUp(m_first);
    if (m_count >= 2)
        addUp(picture);
}

QImage Exposure::developed() const
{
    QImage picture = m_first;
    const bool hasAlpha = picture.hasAlphaChannel();
    if (m_count == 1 && !hasAlpha)
        return picture;
    const std::span bytes(picture.bits(), picture.sizeInBytes());
    for (std::size_t at = 0; at < m_sums.size(); ++at) {
        const float mean = static_cast<float>(m_sums[at]) / static_cast<float>(m_count);
        bytes[at] = static_cast<uchar>(std::lrint(at % 4 == 3 || hasAlpha ? mean : std::sqrt(mean)));
    }
    // A spark adds light and covers nothing, which a file cannot say.
    for (std::size_t at = 0; hasAlpha && at < bytes.size(); at += 4)
        bytes[at + 3] = std::ranges::max(bytes.subspan(at, 4));
    return picture;
}

} // namespace marey::render
