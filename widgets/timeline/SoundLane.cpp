#include "widgets/timeline/SoundLane.h"

#include "model/edit/Annotations.h"
#include "widgets/common/Ruler.h"
#include "widgets/timeline/LaneGround.h"

namespace marey::timeline {

using namespace common;
using namespace scene;

SoundLane::SoundLane(document::Workspace &workspace, const TimeSlider &slider, QWidget *parent)
    : DragLane(workspace, slider, parent), m_track(document::SoundTrack::of(workspace))
{
    setFixedHeight(26);
    setAccessibleName(tr("Sound"));
    setStatusTip(tr("Drag: move the sound in time  ·  The Playback menu mutes and removes it"));
    connect(&m_track, &document::SoundTrack::changed, this, &SoundLane::refresh);
    connect(&workspace, &document::Workspace::timeChanged, this, qOverload<>(&QWidget::update));
    connect(&workspace.document(), &document::Document::sceneChanged, this, [this](const SceneChange &change) {
        if (change.timing)
            refresh();
    });
    refresh();
}

void SoundLane::refresh()
{
    m_picture = {};
    setVisible(workspace().scene().annotations().sound.has_value());
    update();
}

void SoundLane::resizeEvent(QResizeEvent *)
{
    m_picture = {};
}

void SoundLane::paintWaveform(const Sound &sound)
{
    const double ratio = devicePixelRatioF();
    m_picture = QPixmap(size() * ratio);
    m_picture.setDevicePixelRatio(ratio);
    m_picture.fill(Qt::transparent);
    QPainter painter(&m_picture);
    paintLaneGround(painter, rect());

    const Axis along = axis();
    const std::shared_ptr<const sound::Samples> &samples = m_track.samples();
    // A quiet recording is drawn as tall as a loud one.
    const double loudest = samples ? std::max(samples->peak({0, samples->duration()}), 1e-3) : 1;
    const double middle = height() / 2.0;
    for (int column = qRound(along.fromPixel * ratio); samples && column <= along.toPixel * ratio; ++column) {
        const Interval times{along.value(column / ratio) - sound.start,
                             along.value((column + 1) / ratio) - sound.start};
        const double half = std::max(0.5, (middle - 2) * samples->peak(times) / loudest);
        if (times.max > 0 && times.min < samples->duration())
            painter.fillRect(QRectF(column / ratio, middle - half, 1 / ratio, 2 * half),
                             sound.muted ? colors::line.lighter(130) : colors::accent.darker(125));
    }

    const QString news = !m_track.failure().isEmpty() ? tr("%1: %2").arg(sound.name, m_track.failure())
                         : !samples                   ? tr("Reading %1…").arg(sound.name)
                                                      : QString();
    painter.setFont(scaleFont(font()));
    painter.setPen(m_track.failure().isEmpty() ? colors::dimText : colors::held);
    painter.drawText(rect().adjusted(12, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(news, Qt::ElideRight, width() - 24));
    setToolTip("<nobr>" + sound.name.toHtmlEscaped() + "</nobr>");
}

void SoundLane::paintEvent(QPaintEvent *)
{
    const std::optional<Sound> &sound = workspace().scene().annotations().sound;
    if (sound && (m_picture.isNull() || m_picture.devicePixelRatio() != devicePixelRatioF()))
        paintWaveform(*sound);
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_picture);
    painter.fillRect(QRectF(std::floor(axis().pixel(workspace().time())), 0, 1, height()), colors::text);
}

void SoundLane::mousePressEvent(QMouseEvent *event)
{
    beginDrag(*event, tr("Move Sound"), [](const Scene &start, double seconds, Qt::KeyboardModifiers) {
        std::optional<Sound> sound = start.annotations().sound;
        if (sound)
            sound->start = std::clamp(sound->start + seconds, -1e6, 1e6);
        return edit::setSound(start, sound);
    });
}

} // namespace marey::timeline
