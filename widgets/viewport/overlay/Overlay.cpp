#include "widgets/viewport/overlay/Overlay.h"

#include <QPainter>
#include <QResizeEvent>

namespace marey::viewport {

Overlay::Overlay(const document::Workspace &workspace, const Navigator &navigator, QWidget &view)
    : QWidget(&view), m_navigator(navigator)
{
    setObjectName("overlay");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.installEventFilter(this);

    const auto follow = [this, &workspace] {
        if (m_alwaysFollows || !workspace.selection().nodes.empty())
            update();
    };
    connect(&workspace, &document::Workspace::frameChanged, this, follow);
    connect(&navigator, &Navigator::moved, this, follow);
    connect(&workspace, &document::Workspace::selectionChanged, this, qOverload<>(&QWidget::update));
}

bool Overlay::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() == QEvent::Resize)
        resize(static_cast<QResizeEvent *>(event)->size());
    return false;
}

void Overlay::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const Screen now = sight();
    for (const Layer &layer : m_layers)
        layer(painter, now);
}

} // namespace marey::viewport
