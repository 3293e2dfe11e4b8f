#pragma once

#include <QBoxLayout>
#include <QLabel>

/// What makes the inspector's rows line up.
namespace marey::inspector {

inline constexpr int rowHeight = 22;
inline constexpr int keyButtonWidth = 20;
inline constexpr int gap = 4;

/// One line of plain text that shortens itself to fit.
class ElidedLabel : public QLabel
{
public:
    explicit ElidedLabel(const QString &text = {}, QWidget *parent = nullptr);

    QSize minimumSizeHint() const override { return {0, rowHeight}; }

protected:
    void paintEvent(QPaintEvent *event) override;
};

/// Gives `row` a layout that starts with the label's column.
QHBoxLayout *labelledRow(QWidget &row, const QString &label);
/// Adds a control that has no key button, leaving that column empty.
void addControl(QHBoxLayout &row, QWidget *control);
/// Accepts what is being typed anywhere in the widget's window, and gives the keys back to its shortcuts.
void endTyping(const QWidget &widget);
/// A column with no margins.
QVBoxLayout *makeColumn(QWidget *owner = nullptr, int spacing = 2);

} // namespace marey::inspector
