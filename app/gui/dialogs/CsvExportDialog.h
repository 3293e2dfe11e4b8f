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

/// Asks what a table is to hold, and for its channels, range and rate.
class CsvExportDialog : public QDialog
{
    Q_OBJECT

public:
    CsvExportDialog(const document::Workspace &workspace, QWidget *parent);

    using Writer = decltype(&io::csv::writeCurves);

    io::csv::Options options() const;
    Writer writer() const;

private:
    /// In the order of m_content's entries.
    enum class Content { Samples, Keys, Positions };

    Content content() const;
    /// Of the chosen channels and frames.
    int keyCount() const;
    void describe();

    scene::Scene m_scene;

    Timing m_timing;
    /// For each entry of m_channels.
    std::vector<std::vector<ChannelRef>> m_choices;
    QComboBox *m_content;
    QComboBox *m_channels;
    QSpinBox *m_first;
    QSpinBox *m_last;
    common::NumberField *m_rate;
    QLabel *m_summary;
    QDialogButtonBox *m_buttons;
};

} // namespace marey::gui
