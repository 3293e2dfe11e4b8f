#pragma once

#include <QImage>

#include <vector>

namespace marey::render {

/// Adds up the pictures that are taken while a shutter is open, as light adds up.
class Exposure
{
public:
    /// All have one size, and a format that OffscreenContext gives.
    void add(const QImage &picture);
    /// Their mean, as a file holds it. There must be one.
    QImage developed() const;

private:
    QImage m_first;
    int m_count = 0;
    /// By byte, once there are two: of the squares of opaque colours, which are nearly linear, and of all else as it
    /// is.
    std::vector<std::uint32_t> m_sums;
};

} // namespace marey::render
