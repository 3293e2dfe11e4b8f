#include "model/document/SoundTrack.h"

#include "model/edit/Annotations.h"

namespace marey::document {

SoundTrack &SoundTrack::of(Workspace &workspace)
{
    auto *found = workspace.findChild<SoundTrack *>(QString(), Qt::FindDirectChildrenOnly);
    return *(found ? found : new SoundTrack(workspace));
}

SoundTrack::SoundTrack(Workspace &workspace) : QObject(&workspace), m_document(workspace.document())
{
    connect(&m_document, &Document::sceneChanged, this, [this](const scene::SceneChange &change) {
        if (change.annotations)
            follow();
    });
    follow();
}

void SoundTrack::adopt(scene::Sound sound, sound::Samples samples)
{
    m_jobs.cancelAll();
    m_failure.clear();
    m_sound = sound;
    m_samples = std::make_shared<const sound::Samples>(std::move(samples));
    m_document.apply(tr("Import Sound"), edit::setSound(m_document.committedScene(), std::move(sound)));
    emit changed();
}

void SoundTrack::follow()
{
    const std::optional<scene::Sound> was = std::exchange(m_sound, m_document.scene().annotations().sound);
    if (was == m_sound)
        return;
    if (!was || !m_sound || was->file != m_sound->file) {
        m_jobs.cancelAll();
        m_samples.reset();
        m_failure.clear();
        const auto deliver = [this](Result<sound::Samples> samples) {
            m_failure = samples.error().cause;
            m_samples = samples ? std::make_shared<const sound::Samples>(*std::move(samples)) : nullptr;
            emit changed();
        };
        if (m_sound)
            m_jobs.start(
                tr("Decoding"), [file = m_sound->file](Progress &progress) { return sound::decode(*file, progress); },
                deliver);
    }
    emit changed();
}

} // namespace marey::document
