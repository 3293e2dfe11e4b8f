#include "model/edit/nodes/Ids.h"

namespace marey::edit {

QString unusedText(const QString &wanted, const std::function<bool(const QString &)> &isTaken)
{
    QString text = wanted;
    for (int number = 2; isTaken(text); ++number)
        text = wanted + '-' + QString::number(number);
    return text;
}

ClipId unusedClipId(const scene::Scene &scene, const QString &wanted)
{
    return ClipId(unusedText(wanted, [&](const QString &text) { return static_cast<bool>(scene.clip(ClipId(text))); }));
}

} // namespace marey::edit
