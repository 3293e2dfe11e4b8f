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
    /// Hides the section while all its rows are hidden.
    void updateVisibility();

private:
    QVBoxLayout *m_rows = nullptr;
};

} // namespace marey::inspector
