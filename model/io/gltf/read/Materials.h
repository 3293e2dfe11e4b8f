#pragma once

#include "model/io/gltf/Document.h"

namespace marey::io::gltf {

/// The document's materials, and then the one for primitives that name none. Throws a Failure on bad input.
std::vector<assets::MaterialPtr> readMaterials(const Document &document, Warnings &warnings);

/// A list of exactly as many numbers as `absent` has.
Eigen::VectorXd numbersOr(const Field &list, const Eigen::VectorXd &absent);

} // namespace marey::io::gltf
