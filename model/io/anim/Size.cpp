#include "model/io/anim/Size.h"

#include "model/io/Limits.h"

namespace marey::io::anim {

using namespace scene;

Result<> checkSize(std::string_view json, int depth)
{
    if (std::ssize(json) > maxSceneBytes)
        return Diagnostic{tooMany(maxSceneBytes, "bytes in a scene file")};
    int line = 1;
    qint64 commas = 0;
    qint64 containers = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        switch (json[at]) {
        case '"':
            for (++at; at < json.size() && json[at] != '"';)
                at += json[at] == '\\' ? 2 : 1;
            break;
        case '\n':
            ++line;
            break;
        case ',':
            if (++commas >= maxSamples)
                return Diagnostic{.cause = tooMany(maxSamples, "samples and other values"), .line = line};
            break;
        case '[':
        case '{':
            if (++depth > maxNesting)
                return Diagnostic{.cause = tooMany(maxNesting, "levels of lists and objects"), .line = line};
            if (++containers > maxKeys)
                return Diagnostic{.cause = tooMany(maxKeys, "keys, lists and objects"), .line = line};
            break;
        case ']':
        case '}':
            --depth;
            break;
        default:
            break;
        }
    }
    return {};
}

} // namespace marey::io::anim
