#include "app/gui/MenuKeys.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenu>

namespace marey::gui {

namespace {

class MenuKeys : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject * /*watched*/, QEvent *event) override
    {
        if (event->type() != QEvent::ShortcutOverride || !qobject_cast<QMenu *>(QApplication::activePopupWidget()) ||
            static_cast<QKeyEvent *>(event)->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier))
            return false;
        event->accept();
        return true;
    }
};

} // namespace

void keepKeysInMenus(QObject &owner)
{
    qApp->installEventFilter(new MenuKeys(&owner));
}

} // namespace marey::gui
