#pragma once

#include "model/io/Format.h"
#include "model/io/gltf/Document.h"

/// The two forms of a glTF file: JSON that names its buffers, and GLB, which has one after its JSON.
namespace marey::io::gltf {

/// Reads either form, whatever the file is called. Buffers and images that lie in other files or in URIs are brought
/// into the one buffer, what is compressed is expanded, and every index and buffer view is checked. An image that
/// cannot be had keeps its URI, with a warning. Throws a Failure on bad input.
Document unpack(const Source &source, Warnings &warnings);

Result<> writeGlb(const assets::Package &package, QIODevice &device);
/// With its buffer in a data URI, so that it is one file.
Result<> writeJson(const assets::Package &package, QIODevice &device);

} // namespace marey::io::gltf
