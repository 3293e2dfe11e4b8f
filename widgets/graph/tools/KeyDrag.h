#pragma once

#include "model/document/EditGesture.h"
#include "widgets/graph/GraphModel.h"
#include "widgets/graph/tools/Tool.h"

namespace marey::graph {

/// A drag that edits the selected keys. Nothing happens until the pointer has clearly left the press.
class KeyDrag : public Tool
{
public:
    ~KeyDrag() override;

    void move(QPointF to, Qt::KeyboardModifiers modifiers) final;
    void release() final;

protected:
    KeyDrag(GraphModel &model, QString name, QPointF from);

    /// What the whole drag so far makes of the scene and the selection that it started with.
    virtual edit::KeyEdit dragged(const scene::Scene &start, const edit::KeySet &keys, QPointF by,
                                  Qt::KeyboardModifiers modifiers) = 0;
    /// Called on release if there was no drag.
    virtual void clicked() {}

    GraphModel &model() const { return m_model; }

private:
    GraphModel &m_model;
    QString m_name;
    QPointF m_from;
    edit::KeySet m_keys;
    std::optional<document::EditGesture> m_gesture;
};

} // namespace marey::graph
