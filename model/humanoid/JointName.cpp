#include "model/humanoid/JointName.h"

#include <QStringList>

#include <algorithm>

namespace marey::animation {

namespace {

bool isOneOf(QStringView word, std::initializer_list<QStringView> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// "LHipJoint_2" as "l", "hip", "joint" and "2".
QStringList wordsOf(QStringView name)
{
    QStringList words;
    for (qsizetype at = 0; at < name.size(); ++at) {
        const QChar letter = name[at];
        if (!letter.isLetterOrNumber())
            continue;
        const QChar before = at > 0 ? name[at - 1] : QChar(' ');
        const bool lowerFollows = at + 1 < name.size() && name[at + 1].isLower();
        if (!before.isLetterOrNumber() || before.isDigit() != letter.isDigit() ||
            (letter.isUpper() && (before.isLower() || lowerFollows)))
            words.emplace_back();
        words.last() += letter.toLower();
    }
    return words;
}

/// Tells the "l" of "lfemur" from that of "lowerback".
bool startsWithPairedPart(QStringView word)
{
    const std::initializer_list<QStringView> parts{
        u"hip",   u"femur", u"tibia",    u"thigh",  u"knee",     u"shin",    u"calf",   u"leg",   u"ankle",
        u"foot",  u"toe",   u"clavicle", u"collar", u"shoulder", u"humerus", u"radius", u"elbow", u"arm",
        u"wrist", u"hand",  u"finger",   u"thumb",  u"fore",     u"up",      u"low",    u"eye",   u"shldr"};
    return std::ranges::any_of(parts, [&](QStringView part) { return word.startsWith(part); });
}

/// Removes the side from a word that has one.
Side takeSide(QString &word)
{
    for (const auto &[side, whole] : {std::pair{Side::Left, QStringView(u"left")}, {Side::Right, u"right"}}) {
        if (word.startsWith(whole))
            word.remove(0, whole.size());
        else if (word.endsWith(whole))
            word.chop(whole.size());
        else if (word[0] == whole[0] && (word.size() == 1 || startsWithPairedPart(QStringView(word).mid(1))))
            word.remove(0, 1);
        else
            continue;
        return side;
    }
    return Side::None;
}

} // namespace

JointName::JointName(QStringView name)
{
    for (QString &word : wordsOf(name.mid(name.lastIndexOf(':') + 1))) {
        if (side == Side::None)
            side = takeSide(word);
        isHelper |= isOneOf(word, {u"twist", u"roll", u"dummy", u"end", u"nub", u"tip", u"top", u"ik", u"pole"});
        stem += word;
    }
}

bool JointName::says(std::initializer_list<QStringView> words) const
{
    return !isHelper && std::ranges::any_of(words, [&](QStringView word) { return stem.contains(word); });
}

} // namespace marey::animation
