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
      m_timing(workspace.scene().timing()),
      m_choices{animatedChannels(workspace.scene(), workspace.catalog()), document::shownChannels(workspace)},
      m_channels(new QComboBox(this)),
      m_first(new QSpinBox(this)),
      m_last(new QSpinBox(this)),
      m_rate(new common::NumberField(this)),
      m_summary(new QLabel(this)),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this))
{
    setWindowTitle(tr("Export CSV"));
    setMinimumWidth(380);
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
    form->addRow(tr("Curves"), m_channels);
    form->addRow(tr("Frames"), range);
    form->addRow(tr("Rate"), m_rate);
    form->addRow(m_summary);
    form->addRow(m_buttons);
    connect(m_channels, &QComboBox::currentIndexChanged, this, &CsvExportDialog::describe);
    connect(m_rate, &common::NumberField::edited, this, &CsvExportDialog::describe);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    describe();
}

io::csv::Options CsvExportDialog::options() const
{
    // The field holds nine decimals, which must not turn 30000/1001 into another rate.
    const Timing rows{std::abs(m_rate->value() - m_timing.fps) < 1e-8 ? m_timing.fps : m_rate->value()};
    const auto rowAt = [&](int frame) { return rows.frameAt(std::min(m_timing.timeOf(frame), m_timing.length)); };
    return {.channels = m_choices[m_channels->currentIndex()],
            .frames = FrameRange{rowAt(m_first->value()), rowAt(m_last->value())},
            .fps = rows.fps};
}

void CsvExportDialog::describe()
{
    const io::csv::Options chosen = options();
    QString problem;
    if (chosen.channels->empty())
        problem = tr("Nothing is animated yet.");
    else if (m_first->value() > m_last->value())
        problem = tr("The first frame is after the last.");
    m_summary->setText(!problem.isEmpty()
                           ? problem
                           : tr("Rows: %1.  Curves: %2.").arg(chosen.frames->count()).arg(chosen.channels->size()));
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(problem.isEmpty());
}

} // namespace marey::gui
