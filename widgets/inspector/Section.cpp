#include "widgets/inspector/Section.h"

#include "widgets/common/Theme.h"
#include "widgets/inspector/Layout.h"

#include <QAbstractButton>
#include <QPainter>

namespace marey::inspector {

namespace {

class Heading : public QAbstractButton
{
public:
    QSize sizeHint() const override { return {100, fontMetrics().height() + 10}; }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), underMouse() || hasFocus() ? common::colors::line : common::colors::header);
        (isChecked() ? m_opened : m_closed).paint(&painter, {6, (height() - 14) / 2, 14, 14});
        QFont strong = font();
        strong.setWeight(QFont::Medium);
        painter.setFont(strong);
        painter.setPen(common::colors::text);
        painter.drawText(rect().adjusted(24, 0, 0, 0), Qt::AlignVCenter, text());
    }

private:
    QIcon m_opened = common::icon("chevron-down");
    QIcon m_closed = common::icon("chevron-right");
};

} // namespace

Section::Section(const QString &title, QWidget *parent) : QWidget(parent)
{
    auto *heading = new Heading;
    heading->setObjectName(title);
    heading->setText(title);
    heading->setCheckable(true);
    heading->setChecked(true);
    heading->setFocusPolicy(Qt::TabFocus);
    heading->setAttribute(Qt::WA_Hover);
    heading->setStatusTip(tr("Click: fold or unfold"));
    auto *body = new QWidget;
    m_rows = makeColumn(body, 6);
    m_rows->setContentsMargins(10, 8, 4, 10);
    connect(heading, &QAbstractButton::toggled, body, [body](bool open) {
        endTyping(*body);
        body->setVisible(open);
    });

    QVBoxLayout *layout = makeColumn(this, 0);
    layout->addWidget(heading);
    layout->addWidget(body);
}

void Section::updateVisibility()
{
    bool any = false;
    for (int row = 0; row < m_rows->count(); ++row)
        any |= !m_rows->itemAt(row)->widget()->isHidden();
    setVisible(any);
}

} // namespace marey::inspector
