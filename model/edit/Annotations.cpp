#include "model/edit/Annotations.h"

#include "model/edit/nodes/Ids.h"

namespace marey::edit {

using namespace scene;

Scene addMarker(const Scene &scene, double time)
{
    Annotations all = scene.annotations();
    if (std::ranges::any_of(all.markers,
                            [&](const Marker &marker) { return std::abs(marker.time - time) <= sameTime; }))
        return scene;
    int number = 0;
    for (const Marker &marker : all.markers)
        number = std::max<int>(number, marker.name.toShort());
    all.markers.insert(std::ranges::upper_bound(all.markers, time, {}, &Marker::time),
                       {time, QString::number(number + 1)});
    return scene.withAnnotations(std::move(all));
}

Scene setMarker(const Scene &scene, int index, const std::optional<Marker> &marker)
{
    Annotations all = scene.annotations();
    if (index < 0 || index >= std::ssize(all.markers))
        return scene;
    if (marker)
        all.markers[index] = *marker;
    else
        all.markers.erase(all.markers.begin() + index);
    std::ranges::stable_sort(all.markers, {}, &Marker::time);
    return scene.withAnnotations(std::move(all));
}

Scene addPose(const Scene &scene, NamedPose pose)
{
    Annotations all = scene.annotations();
    pose.name = unusedText(
        pose.name, [&](const QString &name) { return std::ranges::count(all.poses, name, &NamedPose::name) > 0; });
    all.poses.push_back(std::move(pose));
    return scene.withAnnotations(std::move(all));
}

Result<Scene> renamePose(const Scene &scene, int index, const QString &name)
{
    Annotations all = scene.annotations();
    if (index < 0 || index >= std::ssize(all.poses) || all.poses[index].name == name.trimmed())
        return scene;
    if (name.trimmed().isEmpty())
        return Diagnostic{"a pose needs a name"};
    if (std::ranges::count(all.poses, name.trimmed(), &NamedPose::name) > 0)
        return Diagnostic{QString("there is already a pose called \"%1\"").arg(name.trimmed())};
    all.poses[index].name = name.trimmed();
    return scene.withAnnotations(std::move(all));
}

Scene deletePose(const Scene &scene, int index)
{
    Annotations all = scene.annotations();
    if (index >= 0 && index < std::ssize(all.poses))
        all.poses.erase(all.poses.begin() + index);
    return scene.withAnnotations(std::move(all));
}

Scene setSound(const Scene &scene, std::optional<Sound> sound)
{
    Annotations all = scene.annotations();
    all.sound = std::move(sound);
    return scene.withAnnotations(std::move(all));
}

} // namespace marey::edit
