#include "widgets/inspector/ColorSwatch.h"

#include "widgets/common/Theme.h"
#include "widgets/inspector/Layout.h"

#include <QColorDialog>
#include <QPainter>

namespace marey::inspector {

ColorSwatch::ColorSwatch(const Subject &subject, const scene::PropertySpec &spec, QWidget *parent)
    : QAbstractButton(parent), m_subject(subject), m_spec(spec)
{
    setObjectName(spec.key);
    setAccessibleName(spec.label);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setStatusTip(tr("Click: pick a colour"));
    connect(this, &QAbstractButton::clicked, this, &ColorSwatch::openPicker);
}

void ColorSwatch::refresh()
{
    const auto level = [this](int part) {
        return qRound(255 * std::clamp(m_subject.workspace.value(channel(part)), 0.0, 1.0));
    };
    m_color = QColor(level(0), level(1), level(2));
    update();
}

void ColorSwatch::abandon()
{
    if (m_picker)
        m_picker->reject();
}

void ColorSwatch::openPicker()
{
    m_picker = new QColorDialog(m_color, this);
    m_picker->setWindowTitle(m_spec.label);
    m_picker->setAttribute(Qt::WA_DeleteOnClose);
    connect(m_picker, &QColorDialog::currentColorChanged, this, [this, start = m_color](const QColor &color) {
        // The picker has 256 levels, so a part that it did not change is left as exact as it was.
        const std::array was{start.red(), start.green(), start.blue()};
        const std::array now{color.red(), color.green(), color.blue()};
        document::ChannelValues values;
        for (int part = 0; part < 3; ++part) {
            if (now[part] != was[part])
                values[channel(part)] = now[part] / 255.0;
        }
        if (!m_edit)
            m_edit = std::make_unique<NumberEdit>(m_subject, m_spec);
        m_edit->preview(values);
    });
    connect(m_picker, &QDialog::finished, this, [this](int result) {
        if (const auto edit = std::move(m_edit); edit && result == QDialog::Accepted)
            edit->commit();
    });
    m_picker->open();
}

QSize ColorSwatch::sizeHint() const
{
    return {40, rowHeight};
}

void ColorSwatch::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(underMouse() || hasFocus() ? common::colors::accent : common::colors::line);
    painter.setBrush(m_color);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
}

} // namespace marey::inspector
