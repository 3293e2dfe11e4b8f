#pragma once

#include "model/document/EditGesture.h"
#include "model/document/Workspace.h"

namespace marey::document {

/// Changes channels' values at the playhead, by a drag or by typing. A still channel takes the value. An animated one
/// gets a key when auto-key is on; otherwise the Workspace holds the value. Destroying it cancels it.
class ValueGesture
{
public:
    ValueGesture(Workspace &workspace, const QString &name);
    ~ValueGesture();
    Q_DISABLE_COPY_MOVE(ValueGesture)

    /// Shows these values in place of those given before. Each is kept within its property's valid range.
    void preview(const ChannelValues &values);
    /// See Document::apply for `mergeKey`.
    void commit(const QString &mergeKey = {}) { m_edit.commit(mergeKey); }
    void cancel();

private:
    Workspace &m_workspace;
    EditGesture m_edit;
    ChannelValues m_heldBefore;
    double m_time;
};

} // namespace marey::document
