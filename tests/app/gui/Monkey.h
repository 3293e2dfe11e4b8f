#pragma once

#include "tests/app/gui/Driver.h"

#include <QRandomGenerator>

namespace marey::test {

/// A user who clicks, drags, types and chooses commands at random in the newest window, and in the menus and dialogs
/// that come of it. It stays with the one document, and cancels every dialog that asks for a file.
///
/// Each step waits for the work that it starts, so a seed gives the same steps on any machine with the same fonts.
class Monkey
{
public:
    Monkey(Driver &app, quint32 seed);

    /// Leaves no button held, no menu or dialog open and nothing playing.
    void step();
    /// What it has done, a line each.
    const QStringList &history() const { return m_history; }

private:
    template <typename List>
    auto oneOf(const List &list)
    {
        return list[m_random.bounded(static_cast<int>(list.size()))];
    }
    bool oneIn(int chances) { return m_random.bounded(chances) == 0; }

    void runCommand();
    void selectNode();
    QWidget &oneView();
    QWidget &oneWidgetIn(QWidget &top);
    QRect areaOf(const QWidget &widget);
    void useWidget(QWidget &widget);
    void useMouse(QWidget &widget);
    void pressKey(QWidget &window);
    void watchForBlocking();
    void clearOverlays();
    void answer(QDialog &dialog);
    void note(const QString &what);

    Driver &m_app;
    QRandomGenerator m_random;
    QStringList m_history;
    QList<QKeyCombination> m_shortcuts;
    /// The depth of the event loop whose menu or dialog is being dealt with.
    int m_loopLevel;
    /// Its end cancels the timers.
    QObject m_context;
};

} // namespace marey::test
