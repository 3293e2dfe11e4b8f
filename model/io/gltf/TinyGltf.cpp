// tinygltf is compiled in. Its shared library, and the image codecs that that needs, would be loaded by every command.
#include <fstream>
#include <nlohmann/json.hpp>

#define TINYGLTF_IMPLEMENTATION
#include "model/io/gltf/TinyGltf.h"
