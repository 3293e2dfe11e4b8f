#pragma once

#include "widgets/inspector/Subject.h"

#include <QWidget>

class QHBoxLayout;

namespace marey::inspector {

/// One property's label and controls.
class PropertyEditor : public QWidget
{
public:
    PropertyEditor(const Subject &subject, const scene::PropertySpec &spec);

    const scene::PropertySpec &spec() const { return m_spec; }

    /// Shows the subject's value. The subject must exist.
    virtual void refresh() = 0;
    /// The same, when only the playhead moved.
    virtual void followTime() {}
    /// Drops any typing or drag, because the subject is about to change.
    virtual void abandon() {}
    /// Whether the property applies to the subject, which must exist.
    virtual bool isOffered() const;

protected:
    const Subject &subject() const { return m_subject; }
    QHBoxLayout &row() const { return *m_row; }
    /// The subject's still value.
    const scene::Value &value() const { return m_subject.node()->value(m_spec); }
    /// Changes it, as one undo step.
    void setValue(const scene::Value &value) const;

private:
    const Subject &m_subject;
    const scene::PropertySpec &m_spec;
    QHBoxLayout *m_row;
};

/// The editor for a property of any type, which must be one of the subject's kind. The caller owns it.
PropertyEditor *makeEditor(const Subject &subject, const scene::PropertySpec &spec);

} // namespace marey::inspector
