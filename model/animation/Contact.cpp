#include "model/animation/Contact.h"

#include <algorithm>
#include <array>
#include <span>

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
        if (last < 0 || joined[last].to + sameTime < contact.from) {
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

Contacts spliced(const Contacts &outside, const Contacts &inside, Interval times)
{
    std::vector<Contact> all;
    const auto add = [&](const Contacts &contacts, Interval kept) {
        for (const auto &[side, from, to] : contacts ? std::span(*contacts) : std::span<const Contact>()) {
            if (to > kept.min && from < kept.max)
                all.push_back({side, std::max(from, kept.min), std::min(to, kept.max)});
        }
    };
    add(outside, {.max = times.min});
    add(inside, times);
    add(outside, {.min = times.max});
    return tidied(std::move(all));
}

} // namespace marey::animation
