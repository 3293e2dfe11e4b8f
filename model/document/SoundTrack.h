#pragma once

#include "model/document/Jobs.h"
#include "model/document/Workspace.h"
#include "model/sound/Samples.h"

namespace marey::document {

/// The scene's sound, decoded on another thread whenever its file changes. All views of a workspace share one.
class SoundTrack : public QObject
{
    Q_OBJECT

public:
    static SoundTrack &of(Workspace &workspace);

    /// Null with no sound, until it is decoded, and if it cannot be.
    const std::shared_ptr<const sound::Samples> &samples() const { return m_samples; }

    /// Why it cannot be decoded; empty if it can.
    const QString &failure() const { return m_failure; }

    /// Makes a sound that has been decoded already the scene's, as one undo step.
    void adopt(scene::Sound sound, sound::Samples samples);

signals:
    /// The sound, or anything above, changed.
    void changed();

private:
    explicit SoundTrack(Workspace &workspace);

    void follow();

    Document &m_document;
    std::optional<scene::Sound> m_sound;
    std::shared_ptr<const sound::Samples> m_samples;
    QString m_failure;
    /// Not the document's, since this is nothing to wait for or to ask about on closing.
    Jobs m_jobs;
};

} // namespace marey::document
