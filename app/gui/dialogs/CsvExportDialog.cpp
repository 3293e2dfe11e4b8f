#include "app/gui/dialogs/CsvExportDialog.h"

#include "model/document/SelectedChannels.h"
#include "model/scene/Channels.h"
#include "widgets/common/NumberField.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace marey::gui {

using namespace scene;

CsvExportDialog::CsvExportDialog(const document::Workspace &workspace, QWidget *parent)
    : QDialog(parent),
      m_scene(workspace.scene()),
      m_timing(workspace.scene().timing()),
      m_choices{animatedChannels(workspace.scene(), workspace.catalog()), document::shownChannels(workspace)},
      m_content(new QComboBox(this)),
      m_channels(new QComboBox(this)),
      m_first(new QSpinBox(this)),
      m_last(new QSpinBox(this)),
      m_rate(new common::NumberField(this)),
      m_summary(new QLabel(this)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this))
{
    setWindowTitle(tr("Export CSV"));
    setMinimumWidth(380);
    m_content->setObjectName("content");
    m_content->addItems({tr("Sampled values"), tr("Keys, with their handles"), tr("World positions")});
    m_channels->setObjectName("channels");
    m_channels->addItem(tr("All animated (%1)").arg(m_choices[0].size()));
    if (!m_choices[1].empty())
        m_channels->addItem(tr("Selected (%1)").arg(m_choices[1].size()));

    auto *range = new QHBoxLayout;
    for (QSpinBox *end : {m_first, m_last}) {
        end->setMaximum(m_timing.lastFrame());
        end->setValue(end == m_first ? m_timing.markedFrames().first : m_timing.markedFrames().last);
        range->addWidget(end, 1);
        connect(end, &QSpinBox::valueChanged, this, &CsvExportDialog::describe);
    }
    range->insertWidget(1, new QLabel(tr("to"), this));
    m_rate->setRange(validFps.min, validFps.max);
    m_rate->setUnit(tr("rows/s"));
    m_rate->showValue(m_timing.fps);
    m_buttons->button(QDialogButtonBox::Ok)->setText(tr("Export…"));

    auto *form = new QFormLayout(this);
    form->addRow(tr("Write"), m_content);
    form->addRow(tr("Curves"), m_channels);
    form->addRow(tr("Frames"), range);
    form->addRow(tr("Rate"), m_rate);
    form->addRow(m_summary);
    form->addRow(m_buttons);
    connect(m_content, &QComboBox::currentIndexChanged, this, &CsvExportDialog::describe);
    connect(m_channels, &QComboBox::currentIndexChanged, this, &CsvExportDialog::describe);
    connect(m_rate, &common::NumberField::edited, this, &CsvExportDialog::describe);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    describe();
}

io::csv::Options CsvExportDialog::options() const
{
    if (content() == Content::Keys) {
        // The whole animation means every key, also those that lie outside it.
        const FrameRange range{m_first->value(), m_last->value()};
        return {.channels = m_choices[m_channels->currentIndex()],
                .frames = range == m_timing.allFrames() ? std::nullopt : std::optional(range)};
    }
    const Timing rows{m_rate->valueOrExactly(m_timing.fps)};
    const auto rowAt = [&](int frame) { return rows.frameAt(std::min(m_timing.timeOf(frame), m_timing.length)); };
    return {.channels = m_choices[m_channels->currentIndex()],
            .frames = FrameRange{rowAt(m_first->value()), rowAt(m_last->value())},
            .fps = rows.fps};
}

CsvExportDialog::Content CsvExportDialog::content() const
{
    return static_cast<Content>(m_content->currentIndex());
}

CsvExportDialog::Writer CsvExportDialog::writer() const
{
    return std::array{io::csv::writeCurves, io::csv::writeKeys, io::csv::writePositions}.at(m_content->currentIndex());
}

int CsvExportDialog::keyCount() const
{
    const io::csv::Options chosen = options();
    const auto isKept = [&](const Key &key) { return chosen.includes(key.time, m_timing); };
    int count = 0;
    for (const ChannelRef &channel : m_choices[m_channels->currentIndex()]) {
        if (const CurvePtr curve = m_scene.find(channel.node)->curve(channel.channel))
            count += static_cast<int>(std::ranges::count_if(curve->keys, isKept));
    }
    return count;
}

void CsvExportDialog::describe()
{
    const bool positions = content() == Content::Positions;
    const bool keys = content() == Content::Keys;
    m_channels->setEnabled(!positions);
    m_rate->setEnabled(!keys);

    const int rows = keys ? keyCount() : options().frames.value_or(FrameRange()).count();
    const int subjects =
        positions ? m_scene.nodeCount() : static_cast<int>(m_choices[m_channels->currentIndex()].size());
    QString problem;
    if (subjects == 0)
        problem = positions ? tr("The scene is empty.") : tr("Nothing is animated yet.");
    else if (m_first->value() > m_last->value())
        problem = tr("The first frame is after the last.");
    else if (rows == 0)
        problem = tr("These curves have no keys in these frames.");
    const QString size =
        (positions ? tr("Rows: %1.  Nodes: %2.") : tr("Rows: %1.  Curves: %2.")).arg(rows).arg(subjects);
    m_summary->setText(problem.isEmpty() ? size : problem);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(problem.isEmpty());
}

} // namespace marey::gui
