#include "model/io/anim/Contacts.h"

#include "model/animation/Contact.h"
#include "model/io/anim/JsonText.h"
#include "model/scene/Contacts.h"

#include <array>

namespace marey::io::anim {

using namespace scene;

namespace {

constexpr std::array sideNames{"left", "right"};

} // namespace

Contacts readContacts(const Field &field, Warnings &warnings)
{
    Members members(field);
    std::vector<Contact> contacts;
    for (int side = 0; side < 2; ++side) {
        const std::optional<Field> spans = members.take(sideNames[side]);
        for (const Field &span : spans ? spans->items() : std::vector<Field>()) {
            const std::vector<double> times = span.numbers();
            if (times.size() != 2 || times[0] > times[1])
                span.fail("a contact must be [from, to], with the earlier time first");
            contacts.push_back({side, times[0], times[1]});
        }
    }
    members.warnOfRest(warnings);
    return tidied(std::move(contacts));
}

QByteArray contactsText(const std::vector<Contact> &contacts)
{
    ObjectText object;
    for (int side = 0; side < 2; ++side) {
        QByteArrayList spans;
        for (const Contact &contact : contacts) {
            if (contact.side == side)
                spans << numbersText(std::array{contact.from, contact.to});
        }
        object.breakLine(4);
        object.add(sideNames[side], '[' + spans.join(", ") + ']');
    }
    return object.block(3);
}

const PropertySpec &cycleSpec()
{
    static const PropertySpec spec{.key = "cycle", .type = PropertyType::Range, .defaultValue = Vec2{}};
    return spec;
}

Interval readCycle(const Field &field)
{
    const auto [from, to] = std::get<Vec2>(field.value(cycleSpec()));
    return {from, to};
}

Scene movedIntoClips(const Scene &scene, const std::map<NodeId, Interval> &cycles)
{
    Scene result = scene;
    // By a clip's id in the file: what strips have made of it so far.
    std::map<ClipId, std::vector<ClipPtr>> variants;
    for (int index = 0; index < scene.nodeCount(); ++index) {
        if (scene.node(index).strips.empty())
            continue;
        Node node = scene.node(index);
        const Contacts stated = playsContacts(scene, index) ? std::exchange(node.contacts, {}) : Contacts();
        for (int at = 0; at < std::ssize(node.strips); ++at) {
            const ClipId id = node.strips[at].clip;
            Clip clip = stated ? clipWithContacts(scene, index, at, stated) : *scene.clip(id);
            if (cycles.contains(node.id) && id == scene.node(index).strips[0].clip)
                clip.cycle = cycles.at(node.id);
            std::vector<ClipPtr> &made = variants[id];
            auto same = std::ranges::find_if(made, [&](const ClipPtr &other) {
                return other->contacts == clip.contacts && other->cycle == clip.cycle;
            });
            if (same == made.end()) {
                for (auto number = made.size() + 1; number > 1 && result.clip(clip.id); ++number)
                    clip.id = ClipId(id.text() + '-' + QString::number(number));
                same = made.emplace(made.end(), std::move(clip));
                result = result.withClip(*same);
            }
            node.strips[at].clip = (*same)->id;
        }
        result = result.withNode(std::move(node));
    }
    return result;
}

} // namespace marey::io::anim
