#pragma once

#include "model/io/gltf/TinyGltf.h"

#include <Eigen/Core>

#include <span>

namespace marey::io::gltf {

/// Adds an item to one of a model's lists, and gives its index.
template <typename T>
int append(std::vector<T> &list, T item)
{
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

/// From sRGB, as Marey keeps colours, to the linear light that glTF wants.
std::vector<double> linearColor(const Eigen::Vector3f &color);

/// A glTF model in the making, with one buffer.
class Asset
{
public:
    enum class Use {
        Other = 0,
        Vertices = TINYGLTF_TARGET_ARRAY_BUFFER,
        Indices = TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER
    };

    Asset();

    /// Each gives a new accessor, of at least one element. `type` is a TINYGLTF_TYPE.
    int addNumbers(std::span<const float> numbers, int type, Use use = Use::Other);
    int addNumbers(std::span<const std::uint16_t> numbers, int type, Use use);
    /// The same with the least and greatest values, which positions and times must state.
    int addBounded(std::span<const float> numbers, int type, Use use = Use::Other);
    int addIndices(std::span<const std::uint32_t> indices);

    /// `parent` is a node's index, or negative for the top level.
    int addNode(tinygltf::Node node, int parent);

    /// Makes room in the buffer for this many more bytes.
    void reserve(std::size_t bytes);
    std::string toBinary() const;

    tinygltf::Model model;

private:
    int addAccessor(std::span<const std::byte> bytes, int componentType, int type, Use use);
};

} // namespace marey::io::gltf
