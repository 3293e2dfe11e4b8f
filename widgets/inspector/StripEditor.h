#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QLabel;

namespace marey::common {
class NumberField;
}

namespace marey::inspector {

class ClipRate;

/// One strip of a character: its clip, when and how it plays, and buttons that repeat and remove it.
class StripEditor : public QWidget
{
public:
    /// `index` counts the subject's strips.
    StripEditor(const Subject &subject, int index);

    /// Hides it if there is no such strip.
    void refresh();
    /// Drops any typing.
    void abandon();

private:
    using Setter = std::function<void(scene::Strip &, double)>;

    QWidget *makeTitle();
    common::NumberField *makeField(QBoxLayout &row, const QString &name, const QString &unit, const QString &tip);
    common::NumberField *addCycleField(QBoxLayout &row, const QString &name, double Interval::*end);
    common::NumberField *addField(QBoxLayout &row, const QString &name, const QString &unit, const QString &tip,
                                  const Setter &set);
    void change(const std::function<void(scene::Strip &)> &edit, const QString &mergeKey = {});
    void apply(const QString &step, const Result<scene::Scene> &edited, const QString &mergeKey = {});

    const Subject &m_subject;
    int m_index;
    QLabel *m_name;
    QLabel *m_duration;
    ClipRate *m_rate;
    QCheckBox *m_linesUp;
    QCheckBox *m_upperBody;
    common::NumberField *m_start = nullptr;
    common::NumberField *m_first = nullptr;
    common::NumberField *m_last = nullptr;
    common::NumberField *m_speed = nullptr;
    common::NumberField *m_fade = nullptr;
    std::array<common::NumberField *, 2> m_cycle{};
};

} // namespace marey::inspector
