#pragma once

#include "model/document/Workspace.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace marey::common {
class NumberField;
}

namespace marey::gui {

/// What to export: the timeline or one of the current character's clips, which frames, and at what rate.
class ExportOptions : public QWidget
{
    Q_OBJECT

public:
    explicit ExportOptions(const document::Workspace &workspace);

    /// It plays what was chosen, with its marks around the chosen frames. It is not yet at the chosen rate.
    scene::Scene chosen() const;
    /// Unset while it is the scene's own.
    std::optional<double> rate() const;

private:
    void offerTiming();

    /// One for each row of m_content.
    std::vector<scene::Scene> m_choices;
    QComboBox *m_content;
    QSpinBox *m_first;
    QSpinBox *m_last;
    common::NumberField *m_rate;
};

} // namespace marey::gui
