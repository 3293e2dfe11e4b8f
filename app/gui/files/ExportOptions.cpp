#include "app/gui/files/ExportOptions.h"

#include "model/document/MotionCommands.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/scene/Capture.h"
#include "widgets/common/NumberField.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace marey::gui {

using namespace scene;

ExportOptions::ExportOptions(const document::Workspace &workspace)
    : m_choices{workspace.document().committedScene()},
      m_content(new QComboBox(this)),
      m_first(new QSpinBox(this)),
      m_last(new QSpinBox(this)),
      m_rate(new common::NumberField(this))
{
    const Scene scene = m_choices.front();
    const NodeId character = document::currentCharacter(workspace);
    const int index = scene.indexOf(character);
    const std::vector<ClipPtr> clips = index == Scene::noNode ? std::vector<ClipPtr>() : libraryOf(scene, index);
    m_content->addItem(clips.size() > 1 ? tr("The timeline (in glTF, all clips too)") : tr("The timeline"));
    for (const ClipPtr &clip : clips) {
        const Result<Scene> playing = edit::showClip(scene, character, clip->id);
        if (!playing || (clips.size() == 1 && *playing == scene))
            continue;
        m_choices.push_back(edit::withoutUnplayedClips(*playing, index));
        m_content->addItem(tr("Only the clip %1").arg(clip->name));
    }
    m_content->setObjectName("content");
    m_content->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_content->setEnabled(m_choices.size() > 1);
    m_first->setObjectName("first");
    m_last->setObjectName("last");
    m_rate->setObjectName("rate");
    m_rate->setRange(validFps.min, validFps.max);
    m_rate->setUnit(tr("fps"));

    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_content, 1);
    for (const auto &[text, field] :
         {std::pair<QString, QWidget *>{tr("F&rames"), m_first}, {tr("to"), m_last}, {tr("R&ate"), m_rate}}) {
        auto *label = new QLabel(text, this);
        label->setBuddy(field);
        field->setFixedWidth(84);
        row->addWidget(label);
        row->addWidget(field);
    }
    connect(m_content, &QComboBox::currentIndexChanged, this, &ExportOptions::offerTiming);
    // An end that passes the other takes it along.
    m_first->setKeyboardTracking(false);
    m_last->setKeyboardTracking(false);
    connect(m_first, &QSpinBox::valueChanged, this,
            [this](int frame) { m_last->setValue(std::max(frame, m_last->value())); });
    connect(m_last, &QSpinBox::valueChanged, this,
            [this](int frame) { m_first->setValue(std::min(frame, m_first->value())); });
    offerTiming();
}

void ExportOptions::offerTiming()
{
    const Timing &timing = m_choices[m_content->currentIndex()].timing();
    m_first->setMaximum(timing.lastFrame());
    m_last->setMaximum(timing.lastFrame());
    m_first->setValue(timing.markedFrames().first);
    m_last->setValue(timing.markedFrames().last);
    m_rate->showValue(timing.fps);
}

Scene ExportOptions::chosen() const
{
    const Scene &scene = m_choices[m_content->currentIndex()];
    Timing timing = scene.timing();
    if (timing.markedFrames() == FrameRange{m_first->value(), m_last->value()})
        return scene;
    timing.in = timing.timeOf(m_first->value());
    timing.out = timing.timeOf(m_last->value());
    return scene.withTiming(timing);
}

std::optional<double> ExportOptions::rate() const
{
    const double own = m_choices[m_content->currentIndex()].timing().fps;
    const double chosen = m_rate->valueOrExactly(own);
    return chosen == own ? std::nullopt : std::optional(chosen);
}

} // namespace marey::gui
