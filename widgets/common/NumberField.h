#pragma once

#include "widgets/common/TypedNumber.h"

#include <QDoubleSpinBox>

#include <functional>
#include <optional>

namespace marey::common {

/// A spin box for a number that also changes by itself. It takes any TypedNumber; Enter and Escape give up
/// the focus, so that the window's shortcuts work again; the wheel steps it only while it has the focus.
///
/// It starts with no limits and keeps nine decimals, of which it shows up to three. Text that the user has not touched
/// is never read back, so showing a number does not round it.
class NumberField : public QDoubleSpinBox
{
    Q_OBJECT

public:
    explicit NumberField(QWidget *parent = nullptr);

    /// Zeros at the end are dropped, down to `least` decimals.
    void setShownDecimals(int least, int most);
    /// Shown dimly at the right: "m".
    void setUnit(const QString &unit);
    /// Shown at the left: "X".
    void setTag(const QString &tag, const QColor &color);
    /// Lets an emptied field stand for `standIn`, such as an infinity, which shows as `word`.
    void setOpenEnd(double standIn, const QString &word = tr("none"))
    {
        m_openEnd = standIn;
        m_openWord = word;
    }

    /// Makes it a field for a time. `scale` is asked whenever one is typed.
    void setTimeScale(std::function<TimeScale()> scale) { m_timeScale = std::move(scale); }

    /// During `edited`: what the edit makes of another number, which differs from its own if a change was typed.
    double editOf(double other) const { return m_edit.resultFor(other); }

    /// Sets the value with no signal, unless the user is typing.
    void showValue(double number);
    /// `exact` if that is what the field holds to its nine decimals, so that 30000/1001 stays itself; else the value.
    double valueOrExactly(double exact) const { return std::abs(value() - exact) < 1e-8 ? exact : value(); }
    bool isTyping() const { return m_typing; }
    void cancelTyping();

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    QString textFromValue(double number) const override;
    double valueFromText(const QString &text) const override;
    QValidator::State validate(QString &text, int &position) const override;
    void fixup(QString &) const override {}
    void stepBy(int steps) override;

signals:
    /// The user typed this number, or reached it with the arrow keys or the wheel.
    void edited(double number, bool stepped);
    /// What the user typed was not taken; `why` is a sentence.
    void refused(const QString &why);

protected:
    bool event(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    QString bare(QString text) const;
    std::optional<TypedNumber> read(const QString &text) const;
    std::optional<double> parse(const QString &text) const;
    void finishTyping();
    void updateMargins();

    int m_leastDecimals = 0;
    int m_mostDecimals = 3;
    QString m_unit;
    QString m_tag;
    QColor m_tagColor;
    std::optional<double> m_openEnd;
    QString m_openWord = tr("none");
    bool m_typing = false;
    std::function<TimeScale()> m_timeScale;
    TypedNumber m_edit{0};
};

} // namespace marey::common
