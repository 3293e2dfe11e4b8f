#include "widgets/inspector/NumberEdit.h"

#include "model/edit/nodes/Values.h"

namespace marey::inspector {

QString editName(const scene::PropertySpec &spec)
{
    return spec.type == scene::PropertyType::Range ? QObject::tr("Change %1 Range").arg(spec.label)
                                                   : QObject::tr("Change %1").arg(spec.label);
}

NumberEdit::NumberEdit(const Subject &subject, const scene::PropertySpec &spec)
    : m_workspace(subject.workspace), m_targets(subject.targets())
{
    if (scene::isAnimatable(spec))
        m_animatable.emplace(m_workspace, editName(spec));
    else
        m_structural.emplace(m_workspace.document(), editName(spec));
}

void NumberEdit::preview(const document::ChannelValues &shown)
{
    document::ChannelValues values = shown;
    for (const NodeId &id : m_targets) {
        for (const auto &[channel, value] : shown)
            values.try_emplace({id, channel.channel}, value);
    }
    if (m_animatable)
        return m_animatable->preview(values);
    scene::Scene scene = m_structural->start();
    for (const auto &[channel, value] : values)
        scene = edit::setStillValue(scene, m_workspace.context(), channel, value);
    m_structural->preview(scene);
}

void NumberEdit::commit(const QString &mergeKey)
{
    if (m_animatable)
        m_animatable->commit(mergeKey);
    else
        m_structural->commit(mergeKey);
}

} // namespace marey::inspector
