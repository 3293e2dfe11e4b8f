#pragma once

#include "widgets/inspector/NumberEdit.h"

#include <QAbstractButton>
#include <QPointer>

class QColorDialog;

namespace marey::inspector {

/// Shows a Color property. A click opens a picker, whose colour shows in the scene until it is accepted or cancelled.
class ColorSwatch : public QAbstractButton
{
public:
    ColorSwatch(const Subject &subject, const scene::PropertySpec &spec, QWidget *parent = nullptr);

    void refresh();
    void abandon();

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    ChannelRef channel(int part) const { return {m_subject.id, scene::channelName(m_spec, part)}; }
    void openPicker();

    const Subject &m_subject;
    const scene::PropertySpec &m_spec;
    QColor m_color;
    QPointer<QColorDialog> m_picker;
    std::unique_ptr<NumberEdit> m_edit;
};

} // namespace marey::inspector
