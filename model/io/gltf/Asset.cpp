#include "model/io/gltf/Asset.h"

#include "model/io/Failure.h"
#include "model/io/Limits.h"

#include <algorithm>
#include <bit>
#include <sstream>
#include <utility>

namespace marey::io::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in memory");

std::vector<double> linearColor(const Eigen::Vector3f &color)
{
    std::vector<double> linear;
    for (const double part : color)
        linear.push_back(std::clamp(part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4), 0.0, 1.0));
    return linear;
}

Asset::Asset()
{
    model.asset.version = "2.0";
    model.asset.generator = "Marey";
    model.defaultScene = 0;
    model.scenes.emplace_back().name = "Scene";
}

int Asset::addNumbers(std::span<const float> numbers, int type, Use use)
{
    return addAccessor(std::as_bytes(numbers), TINYGLTF_COMPONENT_TYPE_FLOAT, type, use);
}

int Asset::addNumbers(std::span<const std::uint16_t> numbers, int type, Use use)
{
    return addAccessor(std::as_bytes(numbers), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, type, use);
}

int Asset::addBounded(std::span<const float> numbers, int type, Use use)
{
    const int index = addNumbers(numbers, type, use);
    tinygltf::Accessor &accessor = model.accessors[index];
    const Eigen::Map<const Eigen::MatrixXf> elements(numbers.data(), tinygltf::GetNumComponentsInType(type),
                                                     static_cast<Eigen::Index>(accessor.count));
    for (Eigen::Index part = 0; part < elements.rows(); ++part) {
        accessor.minValues.push_back(elements.row(part).minCoeff());
        accessor.maxValues.push_back(elements.row(part).maxCoeff());
    }
    return index;
}

int Asset::addIndices(std::span<const std::uint32_t> indices)
{
    // The greatest number of a type is not an index: it would restart a strip.
    if (std::ranges::max(indices) < std::numeric_limits<std::uint16_t>::max())
        return addNumbers(std::vector<std::uint16_t>(indices.begin(), indices.end()), TINYGLTF_TYPE_SCALAR,
                          Use::Indices);
    return addAccessor(std::as_bytes(indices), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR,
                       Use::Indices);
}

int Asset::addAccessor(std::span<const std::byte> bytes, int componentType, int type, Use use)
{
    if (model.buffers.empty())
        model.buffers.emplace_back();
    std::vector<unsigned char> &data = model.buffers.front().data;
    if (std::cmp_greater(data.size() + bytes.size(), maxGlbBytes))
        throw Failure({"this is more than the 2 GB that a .glb holds; export fewer frames, or at a lower rate"});

    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = static_cast<int>(use);
    const auto *first = reinterpret_cast<const unsigned char *>(bytes.data());
    data.insert(data.end(), first, first + bytes.size());
    data.resize((data.size() + 3) / 4 * 4);

    tinygltf::Accessor accessor;
    accessor.bufferView = append(model.bufferViews, std::move(view));
    accessor.componentType = componentType;
    accessor.type = type;
    accessor.count =
        bytes.size() / tinygltf::GetComponentSizeInBytes(componentType) / tinygltf::GetNumComponentsInType(type);
    return append(model.accessors, std::move(accessor));
}

int Asset::addNode(tinygltf::Node node, int parent)
{
    const int index = append(model.nodes, std::move(node));
    (parent < 0 ? model.scenes.front().nodes : model.nodes[parent].children).push_back(index);
    return index;
}

void Asset::reserve(std::size_t bytes)
{
    for (tinygltf::Buffer &buffer : model.buffers)
        buffer.data.reserve(buffer.data.size() + bytes);
}

std::string Asset::toBinary() const
{
    std::ostringstream stream;
    // Otherwise a stream that runs out of memory would keep what it has, and say nothing.
    stream.exceptions(std::ios::badbit);
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, /*prettyPrint=*/false, /*writeBinary=*/true);
    return std::move(stream).str();
}

} // namespace marey::io::gltf
