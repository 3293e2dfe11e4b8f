#include "model/io/anim/Contacts.h"

#include "model/animation/ContactSpans.h"
#include "model/io/anim/JsonText.h"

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

} // namespace marey::io::anim
