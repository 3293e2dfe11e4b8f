#include "app/gui/Banner.h"

#include "widgets/common/Actions.h"
#include "widgets/common/Theme.h"

#include <QFileInfo>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace marey::gui {

namespace {

/// The folder would push the cause out of sight.
QString brief(Diagnostic diagnostic)
{
    diagnostic.file = QFileInfo(diagnostic.file).fileName();
    return diagnostic.toString();
}

} // namespace

Banner::Banner(QWidget *parent) : QFrame(parent), m_label(new QLabel(this)), m_offer(new QPushButton(this))
{
    m_label->setTextFormat(Qt::PlainText);
    m_label->setWordWrap(true);
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto *sign = new QLabel(this);
    sign->setPixmap(common::icon("warning").pixmap(QSize(16, 16), devicePixelRatioF()));
    auto *row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->setSpacing(10);
    row->addWidget(sign);
    row->addWidget(m_label, 1);
    row->addWidget(m_offer);
    const auto dismiss = [this] {
        if (text() == m_lasting)
            m_lasting.clear();
        showWarnings({});
    };
    row->addWidget(
        common::makeButton(common::makeAction(this, {.text = tr("Dismiss"), .icon = "close"}, dismiss), this));
    connect(m_offer, &QPushButton::clicked, this, [this] {
        showWarnings({});
        std::exchange(m_action, {})();
    });
    hide();
}

void Banner::showError(const QString &what, const Diagnostic &error)
{
    present(what + ".\n" + brief(error), common::colors::error);
    setToolTip(Qt::convertFromPlainText(error.toString()));
}

void Banner::setLasting(bool lasts)
{
    if (!lasts && text() == m_lasting)
        hide();
    m_lasting = lasts ? text() : QString();
}

void Banner::showWarnings(const Warnings &warnings)
{
    if (warnings.empty()) {
        setToolTip({});
        return present(m_lasting, common::colors::error);
    }
    constexpr int mostLines = 4;
    QStringList lines;
    QStringList whole;
    for (const Diagnostic &warning : warnings) {
        if (lines.size() < mostLines)
            lines << brief(warning);
        if (whole.size() < 10 * mostLines)
            whole << warning.toString();
    }
    if (std::ssize(warnings) > mostLines)
        lines << tr("…and %1 more.").arg(warnings.size() - mostLines);
    present(lines.join('\n'), common::colors::key);
    setToolTip(Qt::convertFromPlainText(whole.join('\n')));
}

void Banner::offer(const QString &label, std::function<void()> action)
{
    m_action = std::move(action);
    m_offer->setText(label);
    m_offer->show();
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void Banner::present(const QString &text, const QColor &color)
{
    setStyleSheet(QString("marey--gui--Banner { background: %1; border-left: 3px solid %2; }")
                      .arg(common::colors::raised.name(), color.name()));
    m_label->setText(text);
    m_offer->hide();
    setVisible(!text.isEmpty());
}

} // namespace marey::gui
