#pragma once

#include "model/document/Workspace.h"
#include "model/io/csv/Csv.h"

#include <QDialog>

class QComboBox;
class QDialogButtonBox;
class QLabel;
class QSpinBox;

namespace marey::common {
class NumberField;
}

namespace marey::gui {

/// Asks for the channels, the range and the rate of a table of curves.
class CsvExportDialog : public QDialog
{
    Q_OBJECT

public:
    CsvExportDialog(const document::Workspace &workspace, QWidget *parent);

    io::csv::Options options() const;

private:
    void describe();

    scene::Timing m_timing;
    /// For each entry of m_channels.
    std::vector<std::vector<scene::ChannelRef>> m_choices;
    QComboBox *m_channels;
    QSpinBox *m_first;
    QSpinBox *m_last;
    common::NumberField *m_rate;
    QLabel *m_summary;
    QDialogButtonBox *m_buttons;
};

} // namespace marey::gui
