#include "model/io/PartMap.h"

#include "model/animation/HumanoidMap.h"
#include "model/io/Encoding.h"
#include "model/io/Failure.h"
#include "model/io/Field.h"
#include "model/io/anim/Parse.h"

#include <QRegularExpression>

namespace marey::io {

namespace {

/// Marey's name for a part, from any spelling of that or of its other usual names, such as "leftLowerLeg".
QString partCalled(QString name)
{
    static const QRegularExpression gaps("[_-]|(?<=[a-z])(?=[A-Z0-9])");
    static const QHash<QString, QString> others{{"upper leg", "thigh"}, {"lower leg", "knee"},    {"shin", "knee"},
                                                {"calf", "knee"},       {"foot", "ankle"},        {"toe", "ball"},
                                                {"toes", "ball"},       {"lower arm", "forearm"}, {"elbow", "forearm"},
                                                {"wrist", "hand"}};
    name = name.replace(gaps, " ").toLower().simplified();
    const QString limb = name.section(' ', 1);
    return others.contains(limb) ? name.section(' ', 0, 0) + ' ' + others[limb] : name;
}

} // namespace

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
            const QString part = partCalled(name);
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
