#include "widgets/graph/tools/KeyDrag.h"

namespace marey::graph {

KeyDrag::KeyDrag(GraphModel &model, QString name, QPointF from) : m_model(model), m_name(std::move(name)), m_from(from)
{}

KeyDrag::~KeyDrag()
{
    if (m_gesture && m_gesture->isActive()) {
        m_gesture->cancel();
        m_model.selectKeys(m_keys);
    }
}

void KeyDrag::move(QPointF to, Qt::KeyboardModifiers modifiers)
{
    constexpr double slack = 4;
    if (!m_gesture && (to - m_from).manhattanLength() >= slack) {
        m_keys = m_model.selectedKeys();
        m_gesture.emplace(m_model.workspace().document(), m_name);
    }
    if (!m_gesture || !m_gesture->isActive() || m_keys.empty())
        return;
    const edit::KeyEdit edited = dragged(m_gesture->start(), m_keys, to - m_from, modifiers);
    m_gesture->preview(edited.scene);
    m_model.selectKeys(edited.keys);
}

void KeyDrag::release()
{
    if (m_gesture)
        m_gesture->commit();
    else
        clicked();
}

} // namespace marey::graph
