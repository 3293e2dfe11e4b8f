#include "model/io/PartMap.h"

#include "model/animation/HumanoidMap.h"
#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Field.h"
#include "model/io/anim/Parse.h"

namespace marey::io {

Result<std::map<QString, QString>> readPartMap(const QString &path)
{
    const Result<Source> source = loadSource(path);
    if (!source)
        return source.error();
    const auto read = [&](Warnings &warnings) {
        const Result<QJsonObject> json = anim::parse(decodeText(*source, warnings).utf8);
        if (!json)
            throw Failure(json.error());
        animation::HumanoidMap body;
        const std::vector<animation::NamedPart> parts = partsOf(body);
        std::map<QString, QString> joints;
        for (const auto &[name, joint] : Members({*json, {}}).all()) {
            const QString part = name.toLower().replace('_', ' ').replace('-', ' ').simplified();
            if (std::ranges::count(parts, part, &animation::NamedPart::name) == 0)
                joint.fail(R"(this is no body part; they are named like "hips", "left upper arm" and "right knee")");
            if (!joints.emplace(part, joint ? joint.identifier() : QString()).second)
                joint.fail("this part is given twice");
        }
        return joints;
    };
    return inFile(catching<std::map<QString, QString>>(read), path);
}

} // namespace marey::io
