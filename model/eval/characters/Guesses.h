#pragma once

#include "model/scene/Catalog.h"
#include "model/scene/Scene.h"

namespace marey::eval {

/// What importing guessed about a character, and the user has not changed since.
struct Guesses {
    /// Metres per unit.
    std::optional<double> unit;
    /// One of upAxisNames.
    std::optional<QString> up;
    /// No human was found, so they rest on nothing.
    bool areDefaults = false;
    /// Metres, by the parts that it has now; zero if it has no legs.
    double stature = 0;

    /// "guessing unit cm and Y up, for a figure 1.77 m tall"; empty if nothing is guessed.
    QString describe() const;
};

Guesses guessesOf(const scene::Scene &scene, const scene::Catalog &catalog, int character);

} // namespace marey::eval
