#pragma once

#include "widgets/inspector/Subject.h"

#include <QLabel>

namespace marey::inspector {

/// The degrees of freedom of a node, and of it with all the joints below it.
class FreedomRow : public QWidget
{
public:
    explicit FreedomRow(const Subject &subject);

    /// Hides itself where there is no joint. The subject must exist.
    void refresh();

private:
    const Subject &m_subject;
    QLabel *m_text;
};

} // namespace marey::inspector
