#include "widgets/viewport/tools/Toolbox.h"

namespace marey::viewport {

Toolbox::Toolbox(QWidget &view) : QObject(&view), m_view(view)
{
    view.setMouseTracking(true);
    view.installEventFilter(this);
}

bool Toolbox::eventFilter(QObject * /*watched*/, QEvent *event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent *>(event));
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return m_active ? key(*static_cast<QKeyEvent *>(event)) : offerKey(*static_cast<QKeyEvent *>(event));
    case QEvent::Leave:
        hover(std::nullopt);
        return false;
    default:
        return false;
    }
}

bool Toolbox::key(QKeyEvent &event)
{
    if (event.key() == Qt::Key_Control && event.type() != QEvent::ShortcutOverride && m_pointer) {
        m_active->setModifiers(event.modifiers().setFlag(Qt::ControlModifier, event.type() == QEvent::KeyPress));
        m_active->drag(*m_pointer, *m_pointer);
    }
    if (event.key() != Qt::Key_Escape)
        return false;
    if (event.type() == QEvent::KeyPress)
        end(&Tool::cancel);
    event.accept();
    return true;
}

bool Toolbox::offerKey(QKeyEvent &event)
{
    const auto taker = std::ranges::find_if(m_tools, [&](const auto &tool) { return tool->wantsKey(event.key()); });
    if (taker == m_tools.end())
        return false;
    if (event.type() == QEvent::KeyPress)
        (*taker)->pressKey(event.key());
    event.accept();
    return true;
}

void Toolbox::hover(const std::optional<QPointF> &point)
{
    if (m_press)
        return;
    for (const std::unique_ptr<Tool> &tool : m_tools)
        tool->hover(point);
}

void Toolbox::press(const QMouseEvent &event)
{
    if (m_press && m_press->button != event.button() && event.buttons().testFlag(m_press->button))
        return;
    // A release is lost if a dialog opens during a drag.
    end(&Tool::finish);
    hover(event.position());
    m_press = {event.position(), event.button(), event.modifiers()};
}

void Toolbox::move(const QMouseEvent &event)
{
    constexpr double dragThreshold = 4;
    hover(event.position());
    if (!m_press || (!m_pointer && (event.position() - m_press->position).manhattanLength() < dragThreshold))
        return;
    if (!m_pointer) {
        m_pointer = m_press->position;
        const auto taker = std::ranges::find_if(m_tools, [&](const auto &tool) { return tool->begin(*m_press); });
        if (taker != m_tools.end()) {
            m_active = taker->get();
            m_view.setCursor(m_active->cursor());
        }
    }
    if (m_active) {
        m_active->setModifiers(event.modifiers());
        m_active->drag(*m_pointer, event.position());
    }
    m_pointer = event.position();
}

void Toolbox::release(const QMouseEvent &event)
{
    if (!m_press || event.button() != m_press->button)
        return;
    for (const std::unique_ptr<Tool> &tool : m_tools) {
        if (m_pointer || tool->click(*m_press))
            break;
    }
    end(&Tool::finish);
    hover(event.position());
}

void Toolbox::end(void (Tool::*how)())
{
    m_press.reset();
    m_pointer.reset();
    m_view.unsetCursor();
    if (Tool *tool = std::exchange(m_active, nullptr))
        (tool->*how)();
}

} // namespace marey::viewport
