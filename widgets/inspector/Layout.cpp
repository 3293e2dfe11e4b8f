#include "widgets/inspector/Layout.h"

#include <QPainter>

namespace marey::inspector {

ElidedLabel::ElidedLabel(const QString &text, QWidget *parent) : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(std::max(rowHeight, fontMetrics().height() + 6));
}

void ElidedLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setPen(palette().color(foregroundRole()));
    painter.drawText(contentsRect(), Qt::AlignVCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(text().simplified(), Qt::ElideRight, contentsRect().width()));
}

QHBoxLayout *labelledRow(QWidget &row, const QString &label)
{
    auto *text = new ElidedLabel(label);
    text->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    text->setFixedWidth(text->fontMetrics().horizontalAdvance('0') * 11);
    text->setProperty("dim", true);
    auto *layout = new QHBoxLayout(&row);
    layout->setContentsMargins({});
    layout->setSpacing(gap);
    layout->addWidget(text, 0, Qt::AlignTop);
    return layout;
}

void addControl(QHBoxLayout &row, QWidget *control)
{
    row.addWidget(control, 1);
    row.setContentsMargins(0, 0, keyButtonWidth + gap, 0);
}

void endTyping(const QWidget &widget)
{
    QWidget *focused = widget.window()->focusWidget();
    if (focused && focused->testAttribute(Qt::WA_InputMethodEnabled))
        focused->clearFocus();
}

QVBoxLayout *makeColumn(QWidget *owner, int spacing)
{
    auto *column = new QVBoxLayout(owner);
    column->setContentsMargins({});
    column->setSpacing(spacing);
    return column;
}

} // namespace marey::inspector
