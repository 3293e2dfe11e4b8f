#pragma once

#include <Eigen/Core>

#include <span>
#include <vector>

namespace marey::io::gltf {

enum class Path { Translation, Rotation, Scale };

/// A node's translation, rotation or scale at each frame. It holds one value for as long as that does not change.
class Track
{
public:
    /// A quaternion's x, y, z and w, or a vector and zero.
    using Value = Eigen::Vector4f;

    /// `rest` is what the node has where no animation plays.
    Track(Path path, const Value &rest) : m_path(path), m_rest(rest), m_first(rest), m_last(rest) {}

    /// Of a rotation's two quaternions, it keeps the one nearer to the last.
    void append(Value value);
    /// Adds one frame that is the first again. On an axis along which the node travels, it goes on at its mean speed.
    void close();

    Path path() const { return m_path; }
    int width() const { return m_path == Path::Rotation ? 4 : 3; }
    const Value &first() const { return m_first; }
    const Value &rest() const { return m_rest; }
    bool changes() const { return !m_numbers.empty(); }
    bool staysAtRest() const;
    bool endsAsItStarts() const;
    /// `width` for each frame; none unless it changes.
    std::span<const float> numbers() const { return m_numbers; }

private:
    Path m_path;
    Value m_rest;
    Value m_first;
    Value m_last;
    int m_count = 0;
    std::vector<float> m_numbers;
};

} // namespace marey::io::gltf
