#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace marey::common {
class NumberField;
}

namespace marey::inspector {

/// A character's size, what was guessed about it, its unit, and the one-click repairs that a fresh capture may need.
class CaptureSetUp : public QWidget
{
public:
    explicit CaptureSetUp(const Subject &subject);

    /// The subject must exist.
    void refresh();
    /// Drops any typing, because the subject is about to change.
    void abandon();

private:
    QWidget *makeTPoseNote();
    QWidget *makeHeightRow();
    QWidget *makeUnitRow();
    void setUnit(double metres);

    const Subject &m_subject;
    QLabel *m_height;
    QLabel *m_guesses;
    QComboBox *m_unitName;
    common::NumberField *m_unit;
    QWidget *m_tPose = nullptr;
};

} // namespace marey::inspector
