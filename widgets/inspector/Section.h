#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace marey::inspector {

/// Rows under a heading, a click on which folds them away.
class Section : public QWidget
{
public:
    explicit Section(const QString &title, QWidget *parent = nullptr);

    void addRow(QWidget *row) { m_rows->addWidget(row); }
    /// Takes the row from wherever it is. A negative place counts from the end: -1 is last.
    void moveRowHere(QWidget *row, int place)
    {
        if (m_rows->indexOf(row) < 0)
            m_rows->insertWidget(place < 0 ? m_rows->count() + 1 + place : place, row);
    }
    /// Hides the section while all its rows are hidden.
    void updateVisibility();

private:
    QVBoxLayout *m_rows = nullptr;
};

} // namespace marey::inspector
