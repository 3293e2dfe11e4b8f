#include "widgets/common/FormulaField.h"

#include <QKeyEvent>
#include <QStyle>

namespace marey::common {

FormulaField::FormulaField(Check check, QWidget *parent) : QLineEdit(parent), m_check(std::move(check))
{
    connect(this, &QLineEdit::editingFinished, this, &FormulaField::finish);
}

void FormulaField::showValue(const QString &value)
{
    if (std::exchange(m_value, value) != value && !isModified())
        revert();
}

void FormulaField::revert()
{
    setText(m_value.value_or(QString()));
    // Of a text too long to show whole, the start says more.
    if (fontMetrics().horizontalAdvance(text()) > sizeHint().width())
        setCursorPosition(0);
    mark(m_value ? m_check(*m_value) : QString());
}

void FormulaField::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape)
        revert();
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finish();
    else
        return QLineEdit::keyPressEvent(event);
    if (key == Qt::Key_Escape || !property("wrong").toBool())
        clearFocus();
}

void FormulaField::finish()
{
    if (!isModified())
        return;
    setModified(false);
    const QString why = m_check(text());
    mark(why);
    if (why.isEmpty())
        emit accepted(text());
    else
        emit refused(why);
}

void FormulaField::mark(const QString &why)
{
    const QString sentence = why.isEmpty() ? why : why.left(1).toUpper() + why.mid(1) + '.';
    setToolTip(why.isEmpty() ? why : "<nobr>" + sentence.toHtmlEscaped() + "</nobr>");
    setProperty("wrong", !why.isEmpty());
    style()->unpolish(this);
    style()->polish(this);
    emit markChanged(sentence);
}

} // namespace marey::common
