#pragma once

#include <QLineEdit>

#include <functional>

namespace marey::common {

/// A line of text that is checked before it is passed on. Wrong text stays in the field, marked, until it is put right,
/// Esc is pressed or the value that it stands for changes.
class FormulaField : public QLineEdit
{
    Q_OBJECT

public:
    /// Says what is wrong with a text; empty if nothing is.
    using Check = std::function<QString(const QString &)>;

    explicit FormulaField(Check check, QWidget *parent = nullptr);

    /// Does not disturb typing.
    void showValue(const QString &value);
    /// Drops any typing or wrong text.
    void revert();

signals:
    void accepted(const QString &text);
    void refused(const QString &why);
    /// `why` is empty once the text is right.
    void markChanged(const QString &why);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void finish();
    void mark(const QString &why);

    Check m_check;
    std::optional<QString> m_value;
};

} // namespace marey::common
