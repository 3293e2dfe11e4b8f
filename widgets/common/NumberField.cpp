#include "widgets/common/NumberField.h"

#include "widgets/common/Theme.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QTimer>

#include <cmath>
#include <limits>

namespace marey::common {

namespace {

/// From the field's edge to its tag or unit, in pixels.
constexpr int inset = 7;

} // namespace

NumberField::NumberField(QWidget *parent) : QDoubleSpinBox(parent)
{
    setDecimals(9);
    setRange(-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity());
    setButtonSymbols(NoButtons);
    setKeyboardTracking(false);
    setFocusPolicy(Qt::StrongFocus);
    setAlignment(Qt::AlignRight);
    connect(lineEdit(), &QLineEdit::textEdited, this, [this] { m_typing = true; });
}

void NumberField::setShownDecimals(int least, int most)
{
    m_leastDecimals = least;
    m_mostDecimals = most;
    cancelTyping();
}

void NumberField::setUnit(const QString &unit)
{
    m_unit = unit;
    updateMargins();
}

void NumberField::setTag(const QString &tag, const QColor &color)
{
    m_tag = tag;
    m_tagColor = color;
    updateMargins();
}

void NumberField::updateMargins()
{
    const auto room = [this](const QString &text) {
        return text.isEmpty() ? 0 : fontMetrics().horizontalAdvance(text) + 2;
    };
    lineEdit()->setTextMargins(room(m_tag), 0, room(m_unit), 0);
    updateGeometry();
    update();
}

void NumberField::showValue(double number)
{
    if (m_typing || number == value())
        return;
    const bool allSelected = hasFocus() && lineEdit()->selectedText() == cleanText();
    const QSignalBlocker quiet(this);
    setValue(number);
    if (allSelected)
        selectAll();
}

void NumberField::cancelTyping()
{
    m_typing = false;
    setValue(value());
}

void NumberField::finishTyping()
{
    if (!m_typing)
        return;
    const QString typed = text().trimmed();
    const std::optional<double> number = parse(typed);
    cancelTyping();
    if (!number) {
        emit refused(tr("\"%1\" is not a number.").arg(typed));
    } else if (*number < minimum()) {
        emit refused(tr("The value must be at least %1, not %2.").arg(minimum()).arg(*number));
    } else if (*number > maximum()) {
        emit refused(tr("The value must be at most %1, not %2.").arg(maximum()).arg(*number));
    } else {
        const TypedNumber edit = read(typed).value_or(TypedNumber(*number));
        setValue(*number);
        m_edit = edit;
        emit edited(decimals() < 9 ? value() : *number, false);
    }
}

QSize NumberField::sizeHint() const
{
    const QMargins margins = lineEdit()->textMargins();
    const int digits = fontMetrics().horizontalAdvance(prefix() + "-000.00" + suffix());
    return {digits + margins.left() + margins.right() + 2 * inset + 2, std::max(22, fontMetrics().height() + 6)};
}

QSize NumberField::minimumSizeHint() const
{
    return sizeHint();
}

QString NumberField::textFromValue(double number) const
{
    if (std::isinf(number) || number == m_openEnd)
        return m_openWord;
    const int most = std::min(m_mostDecimals, decimals());
    if (std::abs(number) >= 1e9)
        return QString::number(number, 'g', 4);
    QString text = QString::number(number, 'f', most);
    if (text.toDouble() == 0)
        text.remove('-');
    for (int shown = most; shown > m_leastDecimals && text.endsWith('0'); --shown)
        text.chop(1);
    return text.endsWith('.') ? text.chopped(1) : text;
}

QString NumberField::bare(QString text) const
{
    if (text.startsWith(prefix()))
        text.remove(0, prefix().size());
    for (const QString &ending : {suffix(), m_unit}) {
        if (text.endsWith(ending))
            text.chop(ending.size());
    }
    return text.trimmed();
}

std::optional<TypedNumber> NumberField::read(const QString &text) const
{
    if (bare(text).isEmpty() || bare(text) == m_openWord)
        return m_openEnd ? std::optional(TypedNumber(*m_openEnd)) : std::nullopt;
    return TypedNumber::read(bare(text), m_timeScale ? std::optional(m_timeScale()) : std::nullopt);
}

std::optional<double> NumberField::parse(const QString &text) const
{
    const std::optional<TypedNumber> typed = read(text);
    return typed ? std::optional(typed->resultFor(value())) : std::nullopt;
}

double NumberField::valueFromText(const QString &text) const
{
    // Only finishTyping takes a change such as +=1, which would otherwise be made twice.
    return m_typing && keyboardTracking() && !text.contains('=') ? parse(text).value_or(value()) : value();
}

QValidator::State NumberField::validate(QString &text, int &) const
{
    const std::optional<double> number = parse(text);
    return number && *number >= minimum() && *number <= maximum() ? QValidator::Acceptable : QValidator::Intermediate;
}

void NumberField::stepBy(int steps)
{
    finishTyping();
    const double before = value();
    setValue(std::isinf(before) ? 0 : before + steps * singleStep());
    selectAll();
    m_edit = TypedNumber(value());
    if (value() != before)
        emit edited(value(), true);
}

bool NumberField::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto *key = static_cast<QKeyEvent *>(event);
        if (key->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        }
        // With no typing to take back, these are the document's.
        if (!m_typing && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            event->ignore();
            return true;
        }
    }
    return QDoubleSpinBox::event(event);
}

void NumberField::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        cancelTyping();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        finishTyping();
    else
        return QDoubleSpinBox::keyPressEvent(event);
    lineEdit()->deselect();
    clearFocus();
    event->ignore(); // A dialog's buttons want these keys too.
}

void NumberField::focusInEvent(QFocusEvent *event)
{
    QDoubleSpinBox::focusInEvent(event);
    if (event->reason() != Qt::MouseFocusReason)
        return;
    // After the click, which would undo it.
    QTimer::singleShot(0, this, [this] {
        if (hasFocus() && !m_typing)
            selectAll();
    });
}

void NumberField::focusOutEvent(QFocusEvent *event)
{
    finishTyping();
    QDoubleSpinBox::focusOutEvent(event);
}

void NumberField::wheelEvent(QWheelEvent *event)
{
    if (hasFocus())
        QDoubleSpinBox::wheelEvent(event);
    else
        event->ignore();
}

void NumberField::paintEvent(QPaintEvent *event)
{
    QDoubleSpinBox::paintEvent(event);
    QPainter painter(this);
    const QRect inside = rect().adjusted(inset, 0, -inset, 0);
    painter.setPen(colors::dimText);
    if (std::isfinite(value()) && value() != m_openEnd)
        painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, m_unit);
    painter.setPen(m_tagColor);
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter, m_tag);
}

} // namespace marey::common
