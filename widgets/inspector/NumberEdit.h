#pragma once

#include "model/document/ValueGesture.h"
#include "widgets/inspector/Subject.h"

namespace marey::inspector {

/// One change to some numbers of a property, whether or not they can be animated. Destroying it cancels it.
class NumberEdit
{
public:
    NumberEdit(const Subject &subject, const scene::PropertySpec &spec);

    /// The subject's other targets take its values too, unless they are given their own.
    void preview(const document::ChannelValues &shown);
    void commit(const QString &mergeKey = {});

private:
    document::Workspace &m_workspace;
    std::vector<NodeId> m_targets;
    /// One of the two is set.
    std::optional<document::ValueGesture> m_animatable;
    std::optional<document::EditGesture> m_structural;
};

/// The name of the undo step that changes a property.
QString editName(const scene::PropertySpec &spec);

} // namespace marey::inspector
