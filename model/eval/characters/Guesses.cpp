#include "model/eval/characters/Guesses.h"

#include "model/eval/characters/Binding.h"
#include "model/humanoid/Units.h"

namespace marey::eval {

using namespace scene;

QString Guesses::describe() const
{
    QStringList guessed;
    if (unit) {
        const QString name = animation::unitName(*unit);
        guessed << "unit " + (name.isEmpty() ? QString("%1 m").arg(*unit) : name);
    }
    if (up)
        guessed << up->toUpper() + " up";
    if (guessed.isEmpty())
        return {};
    if (areDefaults)
        return "no human figure to measure, so assuming " + guessed.join(" and ") + " by default";
    const QString tall = stature > 0 ? QString(", for a figure %1 m tall").arg(stature, 0, 'f', 2) : QString();
    return "guessing " + guessed.join(" and ") + tall;
}

Guesses guessesOf(const Scene &scene, const Catalog &catalog, int character)
{
    const Node &node = scene.node(character);
    const NodeKind &kind = catalog.kindOf(node);
    const Binding binding(scene, catalog, character);
    Guesses guesses{.areDefaults = kind.get<bool>(node, "guess.default"),
                    .stature = animation::stature(binding.humanoid(), binding.playedPositions())};
    if (const double unit = kind.get<double>(node, "unit"); unit == kind.get<double>(node, "guess.unit"))
        guesses.unit = unit;
    if (const auto &up = kind.get<QString>(node, "up"); up == kind.get<QString>(node, "guess.up"))
        guesses.up = up;
    return guesses;
}

} // namespace marey::eval
