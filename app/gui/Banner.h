#pragma once

#include "model/base/Result.h"

#include <QFrame>

#include <functional>

class QLabel;
class QPushButton;

namespace marey::gui {

/// A strip over the viewport for errors and warnings. It stays until it is closed, and blocks nothing.
class Banner : public QFrame
{
    Q_OBJECT

public:
    explicit Banner(QWidget *parent = nullptr);

    /// `what` says what failed: "Could not open the file".
    void showError(const QString &what, const Diagnostic &error);
    /// While the error that is shown lasts, it comes back whenever other news has gone, unless it was dismissed.
    void setLasting(bool lasts);
    /// With none, it goes away.
    void showWarnings(const Warnings &warnings);
    /// Adds a button to what is shown, for a way out of the trouble.
    void offer(const QString &label, std::function<void()> action);

    /// Empty while it is hidden.
    QString text() const;

private:
    void present(const QString &text, const QColor &color);

    QLabel *m_label;
    QPushButton *m_offer;
    std::function<void()> m_action;
    QString m_lasting;
};

} // namespace marey::gui
