#pragma once

#include "model/io/Limits.h"
#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// Decodes a document's accessors: strided, normalised and sparse. Each function is given the index that points to one,
/// and throws a Failure on bad input, or once more than maxModelNumbers have been asked for.
class Accessors
{
public:
    explicit Accessors(const Document &document) : m_document(document) {}

    /// A column for each element. There must be one of `widths` rows, and no more than `most` columns.
    Eigen::MatrixXf floats(const Field &index, std::initializer_list<int> widths, qint64 most);
    /// The same, with every number finite.
    Eigen::MatrixXf finite(const Field &index, std::initializer_list<int> widths, qint64 most);
    /// Element after element.
    std::vector<std::uint32_t> integers(const Field &index, int width, qint64 most);
    /// Counts numbers that are made with no accessor.
    void spend(const Field &place, qint64 numbers);

private:
    struct Shape {
        int width = 0;
        qint64 count = 0;
    };

    Shape shapeOf(const Field &index, const Field &accessor, std::initializer_list<int> widths, qint64 most);
    template <typename T>
    void read(const Field &accessor, Shape shape, T *numbers) const;
    /// `part` has a buffer view and an offset in it.
    template <typename T>
    void readPart(const Field &part, const Field &component, bool isNormalised, Shape shape, T *numbers) const;

    const Document &m_document;
    qint64 m_spent = 0;
};

} // namespace marey::io::gltf
