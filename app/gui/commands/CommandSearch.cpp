#include "app/gui/commands/CommandSearch.h"

#include "widgets/common/SearchText.h"

#include <QRegularExpression>

#include <map>

namespace marey::gui {

using common::foldedForSearch;

namespace {

constexpr const char *ownNameProperty = "ownName";

/// How a typed word is found in a command, from the weakest way to the strongest.
enum class WordFit { None, Shortened, Tip, InsideWord, Place, Initials, WordStart };

/// Marey's word for what other programs call this; empty if there is none.
QString ownWordFor(const QString &word)
{
    static const QHash<QString, QString> own{{"ball", "sphere"},        {"cube", "box"},    {"emitter", "particles"},
                                             {"fountain", "particles"}, {"lamp", "light"},  {"save", "export"},
                                             {"keyframe", "key"},       {"docs", "manual"}, {"spline", "path"}};
    return own.value(word);
}

/// Finds the letters of `word` in order from the start of a word, with the pattern `gap` between each two.
QRegularExpression spelling(const QString &word, const QString &gap)
{
    QStringList letters;
    for (const char32_t letter : word.toUcs4())
        letters << QRegularExpression::escape(QString::fromUcs4(&letter, 1));
    return QRegularExpression("\\b" + letters.join(gap), QRegularExpression::UseUnicodePropertiesOption);
}

/// One word of a search. All texts are folded.
class TypedWord
{
public:
    explicit TypedWord(const QString &word)
        : m_word(word),
          m_own(ownWordFor(word)),
          m_start(spelling(word, {})),
          m_initials(spelling(word, "(?:.+?\\b)??")),
          m_shortened(spelling(word, "\\w*?"))
    {}

    WordFit fit(const QString &name, const QString &place = {}, const QString &tip = {}) const
    {
        if (name.contains(m_start))
            return WordFit::WordStart;
        if (name.contains(m_initials))
            return WordFit::Initials;
        if (place.contains(m_start))
            return WordFit::Place;
        if (name.contains(m_word))
            return WordFit::InsideWord;
        // Whoever does not know a command's name may still hit on a word for what it does.
        if ((m_word.size() > 2 && tip.contains(m_start)) || (!m_own.isEmpty() && name.contains(m_own)))
            return WordFit::Tip;
        return name.contains(m_shortened) ? WordFit::Shortened : WordFit::None;
    }

    /// Zero if it does not fit. Each letter counts by the way that it fits, and opening the name breaks a tie.
    qsizetype score(const QString &name, const QString &place, const QString &tip) const
    {
        const WordFit how = fit(name, place, tip);
        const bool opensName = how >= WordFit::Initials && name.indexOf(m_initials) == 0;
        return static_cast<int>(how) * m_word.size() + (opensName ? 1 : 0);
    }

private:
    QString m_word;
    QString m_own;
    QRegularExpression m_start;
    QRegularExpression m_initials;
    QRegularExpression m_shortened;
};

/// Zero unless every word fits.
qsizetype commandScore(const std::vector<TypedWord> &words, const Command &command)
{
    const QString own = foldedForSearch(command.action->property(ownNameProperty).toString());
    const auto namesIt = [&own](const TypedWord &word) { return word.fit(own) == WordFit::WordStart; };
    const QString name = own.isEmpty() || std::ranges::any_of(words, namesIt) ? foldedForSearch(command.name) : own;
    const QString place = foldedForSearch(command.place);
    const QString tip = foldedForSearch(command.action->statusTip());
    qsizetype sum = 0;
    for (const TypedWord &word : words) {
        const qsizetype score = word.score(name, place, tip);
        if (score == 0)
            return 0;
        sum += score;
    }
    return sum;
}

} // namespace

Commands matching(const Commands &commands, const QString &typed)
{
    const QStringList parts = foldedForSearch(typed).split(' ', Qt::SkipEmptyParts);
    if (parts.isEmpty())
        return commands;
    const std::vector<TypedWord> words(parts.begin(), parts.end());
    std::multimap<std::tuple<qsizetype, bool, qsizetype>, const Command *> ranked;
    for (const Command &command : commands) {
        if (const qsizetype score = command.action ? commandScore(words, command) : 0; score > 0)
            ranked.emplace(std::tuple(-score, !command.action->isEnabled(), command.name.size()), &command);
    }
    Commands found;
    found.reserve(ranked.size());
    for (const auto &[rank, command] : ranked)
        found.push_back(*command);
    return found;
}

void setOwnName(QAction &action, const QString &ownName)
{
    action.setProperty(ownNameProperty, ownName);
}

} // namespace marey::gui
