#include "model/scene/Contacts.h"

namespace marey::scene {

namespace {

/// From halfway through its fade to halfway through the next one's.
Interval shownTimes(const std::vector<Strip> &strips, int at)
{
    const auto takeOver = [&](int strip) { return strips[strip].start + strips[strip].fade / 2; };
    Interval times;
    if (at > 0)
        times.min = takeOver(at);
    if (at + 1 < std::ssize(strips))
        times.max = std::max(times.min, takeOver(at + 1));
    return times;
}

} // namespace

bool playsContacts(const Scene &scene, int character)
{
    const std::size_t played = clipsPlayedBy(scene, character).size();
    return played > 0 && played == scene.node(character).strips.size() &&
           followedPath(scene, character) == Scene::noNode;
}

Contacts contactsOf(const Scene &scene, int character, const Contacts &detected)
{
    if (!playsContacts(scene, character))
        return scene.node(character).contacts;
    const std::vector<Strip> &strips = scene.node(character).strips;
    Contacts all;
    for (int at = 0; at < std::ssize(strips); ++at) {
        if (const ClipPtr clip = scene.clip(strips[at].clip); clip->contacts) {
            const Contacts own = retimed(clip->contacts, strips[at].timeOf(*clip, 0), 1 / strips[at].speed);
            all = spliced(all ? all : detected, own, shownTimes(strips, at));
        }
    }
    return all;
}

Clip clipWithContacts(const Scene &scene, int character, int strip, const Contacts &contacts)
{
    const Strip &played = scene.node(character).strips[strip];
    Clip clip = *scene.clip(played.clip);
    const double shift = -played.timeOf(clip, 0) * played.speed;
    const auto [from, to] = shownTimes(scene.node(character).strips, strip);
    const Interval times{from * played.speed + shift, to * played.speed + shift};
    clip.contacts = contacts ? spliced(clip.contacts, retimed(contacts, shift, played.speed), times) : contacts;
    return clip;
}

Scene withContacts(Scene scene, int character, const Contacts &contacts, Interval times)
{
    Node node = scene.node(character);
    const bool inClips = playsContacts(scene, character);
    for (int at = 0; inClips && at < std::ssize(node.strips); ++at) {
        if (const Interval shown = shownTimes(node.strips, at); shown.max >= times.min && shown.min <= times.max)
            scene = scene.withClip(clipWithContacts(scene, character, at, contacts));
    }
    node.contacts = inClips ? Contacts() : contacts;
    return scene.withNode(std::move(node));
}

} // namespace marey::scene
