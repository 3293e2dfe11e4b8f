#include "widgets/common/HoverFocus.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QLineEdit>

namespace marey::common {

namespace {

class HoverFocus : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject *watched, QEvent *event) override
    {
        QWidget *focused = QApplication::focusWidget();
        const bool typing = qobject_cast<QLineEdit *>(focused) || qobject_cast<QAbstractSpinBox *>(focused);
        if (event->type() == QEvent::Enter && !typing)
            static_cast<QWidget *>(watched)->setFocus(Qt::MouseFocusReason);
        return false;
    }
};

} // namespace

void focusOnHover(QWidget &view)
{
    view.setFocusPolicy(Qt::StrongFocus);
    view.installEventFilter(new HoverFocus(&view));
}

} // namespace marey::common
