#include "app/gui/files/RenderDialog.h"

#include "model/eval/Viewpoint.h"
#include "widgets/common/Axis.h"
#include "widgets/common/NumberField.h"
#include "widgets/viewport/Navigator.h"
#include "widgets/viewport/RenderSize.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace marey::gui {

using namespace scene;
using render::Medium;

namespace {

constexpr int filterRole = Qt::UserRole + 1;

} // namespace

RenderDialog::RenderDialog(const document::Workspace &workspace, const viewport::Navigator &navigator, QWidget *parent)
    : QDialog(parent),
      m_timing(workspace.scene().timing()),
      m_time(workspace.time()),
      m_format(new QComboBox(this)),
      m_camera(new QComboBox(this)),
      m_width(makeNumber("width", viewport::renderSize().width(), render::maxPictureSide)),
      m_height(makeNumber("height", viewport::renderSize().height(), render::maxPictureSide)),
      m_first(makeNumber("first", m_timing.markedFrames().first, m_timing.lastFrame())),
      m_last(makeNumber("last", m_timing.markedFrames().last, m_timing.lastFrame())),
      m_rate(new common::NumberField(this)),
      m_grid(new QCheckBox(tr("Grid on the ground"), this)),
      m_transparent(new QCheckBox(tr("Transparent background"), this)),
      m_blur(new QCheckBox(tr("Motion blur"), this)),
      m_draft(new QCheckBox(tr("Draft quality"), this)),
      m_summary(new QLabel(this)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this))
{
    setWindowTitle(tr("Render"));
    setMinimumWidth(380);
    offerFormats();
    offerCameras(workspace.scene(), navigator);
    m_rate->setRange(validFps.min, validFps.max);
    m_rate->setUnit(tr("frames/s"));
    m_rate->showValue(m_timing.fps);
    m_grid->setChecked(std::holds_alternative<render::AutomaticCamera>(m_choices.front()));
    m_summary->setWordWrap(true);
    m_buttons->button(QDialogButtonBox::Ok)->setText(tr("Render…"));
    layOut();

    connect(m_format, &QComboBox::currentIndexChanged, this, &RenderDialog::describe);
    connect(m_rate, &common::NumberField::edited, this, &RenderDialog::describe);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    describe();
}

void RenderDialog::offerFormats()
{
    const auto offer = [this](Medium medium, const QString &label, const QString &filter) {
        m_format->addItem(label, static_cast<int>(medium));
        m_format->setItemData(m_format->count() - 1, filter, filterRole);
    };
    m_format->setObjectName("format");
    offer(Medium::Mp4, tr("MP4 video"), tr("MP4 videos (*.mp4)"));
    offer(Medium::Gif, tr("Animated GIF"), tr("GIF animations (*.gif)"));
    offer(Medium::Series, tr("Numbered PNG pictures"), tr("PNG pictures (*.png)"));
    offer(Medium::Still, tr("PNG picture of this frame"), tr("PNG pictures (*.png)"));
}

void RenderDialog::offerCameras(const Scene &scene, const viewport::Navigator &navigator)
{
    const auto offer = [this](const QString &label, render::CameraChoice choice) {
        m_camera->addItem(label);
        m_choices.push_back(std::move(choice));
    };
    m_camera->setObjectName("camera");
    const viewport::CameraView *through = navigator.cameraView();
    for (const int camera : eval::camerasIn(scene)) {
        offer(scene.node(camera).name, scene.node(camera).id);
        if (through && through->node() == scene.node(camera).id)
            m_camera->setCurrentIndex(m_camera->count() - 1);
    }
    offer(tr("Automatic: the whole animation"), render::AutomaticCamera());
    offer(tr("Current view"), through ? render::CameraChoice(through->node()) : navigator.camera());
}

QSpinBox *RenderDialog::makeNumber(const QString &name, int value, int most)
{
    auto *box = new QSpinBox(this);
    box->setObjectName(name);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    box->setMaximum(most);
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, &RenderDialog::describe);
    return box;
}

void RenderDialog::layOut()
{
    const auto pair = [this](QWidget *left, const QString &between, QWidget *right) {
        auto *label = new QLabel(between, this);
        label->setAlignment(Qt::AlignCenter);
        label->setMinimumWidth(20);
        auto *row = new QHBoxLayout;
        row->addWidget(left, 1);
        row->addWidget(label);
        row->addWidget(right, 1);
        return row;
    };
    auto *form = new QFormLayout(this);
    form->addRow(tr("Format"), m_format);
    form->addRow(tr("Camera"), m_camera);
    form->addRow(tr("Size"), pair(m_width, "×", m_height));
    form->addRow(tr("Frames"), pair(m_first, tr("to"), m_last));
    form->addRow(tr("Rate"), m_rate);
    for (const auto &[box, name] :
         {std::pair(m_grid, "grid"), {m_transparent, "transparent"}, {m_blur, "blur"}, {m_draft, "draft"}}) {
        box->setObjectName(name);
        form->addRow(QString(), box);
    }
    form->addRow(m_summary);
    form->addRow(m_buttons);
}

Medium RenderDialog::medium() const
{
    return static_cast<Medium>(m_format->currentData().toInt());
}

QString RenderDialog::fileFilter() const
{
    return m_format->currentData(filterRole).toString();
}

render::Shot RenderDialog::shot() const
{
    render::Shot shot{.camera = m_choices[m_camera->currentIndex()],
                      .size = {m_width->value(), m_height->value()},
                      .grid = m_grid->isChecked(),
                      .isDraft = m_draft->isChecked(),
                      .isTransparent = m_transparent->isEnabled() && m_transparent->isChecked(),
                      .shutter = m_blur->isChecked() ? 0.5 : 0};
    if (medium() == Medium::Still) {
        shot.at = m_time;
        return shot;
    }
    const Timing film{m_rate->valueOrExactly(m_timing.fps)};
    const auto frameAt = [&](int frame) { return film.frameAt(std::min(m_timing.timeOf(frame), m_timing.length)); };
    shot.fps = film.fps;
    shot.frames = FrameRange{frameAt(m_first->value()), frameAt(m_last->value())};
    return shot;
}

void RenderDialog::describe()
{
    m_transparent->setEnabled(medium() == Medium::Still || medium() == Medium::Series);
    const render::Shot chosen = shot();
    for (QWidget *field : std::array<QWidget *, 3>{m_first, m_last, m_rate})
        field->setEnabled(!chosen.at);
    QString problem;
    if (const Result<> fits = render::checkSize(chosen.size); !fits)
        problem = tr("That size will not do: %1.").arg(fits.error().cause);
    else if (!chosen.at && m_first->value() > m_last->value())
        problem = tr("The first frame is after the last.");

    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(problem.isEmpty());
    if (!problem.isEmpty())
        m_summary->setText(problem);
    else if (chosen.frames && chosen.fps)
        m_summary->setText((chosen.frames->count() == 1 ? tr("%1 frame, %2 s.") : tr("%1 frames, %2 s."))
                               .arg(chosen.frames->count())
                               .arg(chosen.frames->count() / *chosen.fps, 0, 'f', 2));
    else
        m_summary->setText(
            tr("One picture, of frame %1.").arg(common::timeLabel(m_time, m_timing.fps, common::TimeUnit::Frames)));
}

} // namespace marey::gui
