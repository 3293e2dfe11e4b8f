#include "model/animation/ContactSpans.h"

#include <algorithm>
#include <array>

namespace marey::animation {

Contacts tidied(std::vector<Contact> contacts)
{
    for (Contact &contact : contacts)
        contact = {contact.side == 0 ? 0 : 1, std::min(contact.from, contact.to), std::max(contact.from, contact.to)};
    std::ranges::sort(contacts, {}, [](const Contact &contact) { return std::pair(contact.from, contact.side); });
    std::vector<Contact> joined;
    std::array<int, 2> latest{-1, -1};
    for (const Contact &contact : contacts) {
        int &last = latest[contact.side];
        if (last < 0 || joined[last].to < contact.from) {
            last = static_cast<int>(joined.size());
            joined.push_back(contact);
        }
        joined[last].to = std::max(joined[last].to, contact.to);
    }
    return joined;
}

Contacts retimed(const Contacts &contacts, double shift, double factor)
{
    if (!contacts)
        return {};
    std::vector<Contact> moved = *contacts;
    for (Contact &contact : moved)
        contact = {contact.side, contact.from * factor + shift, contact.to * factor + shift};
    return moved;
}

Contacts mirrored(const Contacts &contacts)
{
    if (!contacts)
        return {};
    std::vector<Contact> swapped = *contacts;
    for (Contact &contact : swapped)
        contact.side = 1 - contact.side;
    return tidied(std::move(swapped));
}

} // namespace marey::animation
