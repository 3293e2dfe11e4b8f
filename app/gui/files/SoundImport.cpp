#include "app/gui/files/SoundImport.h"

#include "app/gui/Banner.h"
#include "app/gui/MainWindow.h"
#include "app/gui/Translate.h"
#include "app/gui/files/FileDialogs.h"
#include "model/document/SoundTrack.h"
#include "model/io/Failure.h"
#include "model/io/Format.h"

#include <QFileInfo>

namespace marey::gui {

namespace {

QStringList soundExtensions()
{
    return {"wav", "flac", "mp3", "ogg", "oga", "opus", "m4a", "aac", "aif", "aiff"};
}

using LoadedSound = std::pair<scene::Sound, sound::Samples>;

Result<LoadedSound> loadSound(const QString &path, const Progress &progress)
{
    if (QFileInfo(path).size() > scene::maxSoundBytes)
        return Diagnostic{QString("a sound file can have at most %1 MB; compress it, as FLAC or MP3")
                              .arg(scene::maxSoundBytes / 1'000'000)};
    const Result<io::Source> source = io::loadSource(path);
    Result<sound::Samples> samples = source ? sound::decode(source->bytes, progress) : source.error();
    if (!samples)
        return samples.error();
    return {LoadedSound{scene::Sound{QFileInfo(path).completeBaseName(), source->bytes}, std::move(*samples)},
            samples.warnings()};
}

} // namespace

bool isSoundFile(const QString &path)
{
    return soundExtensions().contains(QFileInfo(path).suffix().toLower());
}

void importSound(MainWindow &window, const QString &path)
{
    const auto deliver = [&window](Result<LoadedSound> loaded) {
        if (!loaded)
            return window.banner().showError(tr("The sound was not imported"), loaded.error());
        document::Workspace &workspace = window.session().workspace;
        auto &[sound, samples] = *loaded;
        if (const std::optional<scene::Sound> &last = workspace.scene().annotations().sound)
            sound.start = last->start;
        emit workspace.message(tr("%1 lasts %2 s. Drag its waveform to move it.")
                                   .arg(sound.name, QString::number(samples.duration(), 'f', 1)));
        document::SoundTrack::of(workspace).adopt(sound, std::move(samples));
        window.banner().showWarnings(loaded.warnings());
    };
    window.session().jobs.start(
        tr("Importing"),
        [path](Progress &progress) {
            return io::inFile(io::withinMemory([&] { return loadSound(path, progress); }), path);
        },
        deliver);
}

void askAndImportSound(MainWindow &window)
{
    const QString filter = tr("Sounds (*.%1)").arg(soundExtensions().join(" *."));
    if (const QStringList paths = askForFiles(window, tr("Import Sound"), {filter, tr("All files (*)")});
        !paths.isEmpty())
        importSound(window, paths.first());
}

} // namespace marey::gui
