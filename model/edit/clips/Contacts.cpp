#include "model/animation/ContactSpans.h"
#include "model/edit/clips/Repair.h"

namespace marey::edit {

using namespace scene;

namespace {

Scene withContacts(const Scene &scene, const NodeId &character, Contacts contacts)
{
    const Node *found = scene.find(character);
    if (!found)
        return scene;
    Node node = *found;
    node.contacts = std::move(contacts);
    return scene.withNode(std::move(node));
}

} // namespace

Scene setContacts(const Scene &scene, const NodeId &character, std::vector<Contact> contacts)
{
    return withContacts(scene, character, tidied(std::move(contacts)));
}

Scene addContact(const Scene &scene, const NodeId &character, std::vector<Contact> inUse, const Contact &contact)
{
    inUse.push_back(contact);
    return setContacts(scene, character, std::move(inUse));
}

Scene moveContact(const Scene &scene, const NodeId &character, std::vector<Contact> inUse, int index, double from,
                  double to)
{
    if (index < 0 || index >= std::ssize(inUse))
        return scene;
    inUse[index] = {inUse[index].side, from, to};
    return setContacts(scene, character, std::move(inUse));
}

Scene removeContact(const Scene &scene, const NodeId &character, std::vector<Contact> inUse, int index)
{
    if (index < 0 || index >= std::ssize(inUse))
        return scene;
    inUse.erase(inUse.begin() + index);
    return setContacts(scene, character, std::move(inUse));
}

Scene resetContacts(const Scene &scene, const NodeId &character)
{
    return withContacts(scene, character, {});
}

} // namespace marey::edit
