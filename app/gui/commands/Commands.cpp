#include "app/gui/commands/Commands.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>

#include <optional>

namespace marey::gui {

namespace {

QString withoutMnemonic(QString text)
{
    static const QRegularExpression mark("&(.)");
    return text.replace(mark, "\\1");
}

void collect(const QList<QAction *> &actions, const QStringList &path, Commands &commands)
{
    for (QAction *action : actions) {
        const QString name = withoutMnemonic(action->text());
        if (action->isSeparator() || !action->isVisible() || name.isEmpty())
            continue;
        if (QMenu *menu = action->menu()) {
            // Some fill themselves only now.
            emit menu->aboutToShow();
            collect(menu->actions(), path + QStringList{name}, commands);
        } else if (std::ranges::none_of(commands, [&](const Command &known) { return known.action == action; })) {
            commands.push_back({action, name, path.join(" › ")});
        }
    }
}

/// Every viewport has its own actions, and the menu's stand for them all.
bool hasNewKey(const QAction &action, const Commands &commands)
{
    return !action.shortcut().isEmpty() && std::ranges::none_of(commands, [&](const Command &known) {
        return known.action->shortcut() == action.shortcut() && known.action->text() == action.text();
    });
}

bool startsWord(const QString &text, qsizetype at)
{
    return at == 0 || !text[at - 1].isLetterOrNumber();
}

/// How well the letters of `word` can be found in `text`, in order: runs and the starts of words count most.
std::optional<int> fit(const QString &word, const QString &text)
{
    constexpr int none = -1'000'000;
    constexpr int startBonus = 4;
    constexpr int runBonus = 5;
    // For the letters so far, the best score that has the last of them at each place.
    std::vector<int> endingAt(text.size(), none);
    for (qsizetype letter = 0; letter < word.size(); ++letter) {
        int earlier = letter == 0 ? 0 : none;
        int adjacent = none;
        for (qsizetype at = 0; at < text.size(); ++at) {
            const int here = 1 + (startsWord(text, at) ? startBonus : 0) + (at == 0 ? 1 : 0);
            const int score = text[at] == word[letter] ? std::max(earlier, adjacent + runBonus) + here : none;
            adjacent = std::exchange(endingAt[at], score);
            earlier = std::max(earlier, adjacent);
        }
    }
    const auto best = std::ranges::max_element(endingAt);
    return best != endingAt.end() && *best > 0 ? std::optional(*best) : std::nullopt;
}

/// Marey's word for what other programs call this; empty if there is none.
QString ownWordFor(const QString &word)
{
    static const QHash<QString, QString> own{{"ball", "sphere"},        {"cube", "box"},    {"emitter", "particles"},
                                             {"fountain", "particles"}, {"lamp", "light"},  {"save", "export"},
                                             {"keyframe", "key"},       {"docs", "manual"}, {"spline", "path"}};
    return own.value(word);
}

std::optional<int> fit(const QStringList &words, const Command &command)
{
    const QString name = command.name.toCaseFolded();
    const QString place = ' ' + command.place.toCaseFolded();
    const QString tip = command.action->statusTip().toCaseFolded();
    int sum = 0;
    for (const QString &word : words) {
        // The place counts for less than the same letters in the name, but for more than scattered ones.
        const int inPlace = place.contains(' ' + word) ? fit(word, place).value_or(0) * 2 / 3 : 0;
        // Whoever does not know a command's name may still hit on a word for what it does.
        const QRegularExpression opening("\\b" + QRegularExpression::escape(word));
        const QString own = ownWordFor(word);
        const bool isMeant = (word.size() > 2 && tip.contains(opening)) || (!own.isEmpty() && name.contains(own));
        const int score =
            std::max({fit(word, name).value_or(0), inPlace, isMeant ? 3 * static_cast<int>(word.size()) : 0});
        if (score == 0)
            return std::nullopt;
        sum += score;
    }
    return sum;
}

} // namespace

Commands commandsOf(const QMainWindow &window)
{
    Commands commands;
    collect(window.menuBar()->actions(), {}, commands);
    const QList<QDockWidget *> docks = window.findChildren<QDockWidget *>();
    for (const QDockWidget *dock : docks) {
        for (const QMenuBar *bar : dock->findChildren<QMenuBar *>())
            collect(bar->actions(), {dock->windowTitle()}, commands);
    }
    const auto addKeys = [&commands](const QWidget &panel, const QString &title) {
        for (const QWidget *view : panel.findChildren<QWidget *>()) {
            for (QAction *action : view->actions()) {
                if (hasNewKey(*action, commands))
                    collect({action}, {title}, commands);
            }
        }
    };
    addKeys(*window.centralWidget(), QObject::tr("Viewport"));
    for (const QDockWidget *dock : docks)
        addKeys(*dock, dock->windowTitle());
    return commands;
}

Commands matching(const Commands &commands, const QString &typed)
{
    const QStringList words = typed.toCaseFolded().split(' ', Qt::SkipEmptyParts);
    if (words.isEmpty())
        return commands;
    std::multimap<std::tuple<int, bool, qsizetype>, const Command *> ranked;
    for (const Command &command : commands) {
        if (const std::optional<int> score = command.action ? fit(words, command) : std::nullopt)
            ranked.emplace(std::tuple(-*score, !command.action->isEnabled(), command.name.size()), &command);
    }
    Commands found;
    found.reserve(ranked.size());
    for (const auto &[rank, command] : ranked)
        found.push_back(*command);
    return found;
}

} // namespace marey::gui
