#pragma once

#include "model/assets/Model.h"
#include "model/io/fbx/read/Models.h"
#include "model/io/fbx/read/Polygons.h"

/// Skins and blend shapes. Whatever finds bad input throws a Failure.
namespace marey::io::fbx {

/// Gives the vertices of the model's geometry their influences. Those that no cluster moves go with the model itself.
/// The skin has no joints if there is no cluster.
assets::Skin readSkin(const Object &geometry, const Models &models, int model, double unit, Polygons &polygons);

/// One shape of a blend shape channel. It counts in full at one percentage, and fades to nothing at its neighbours'.
struct Target {
    double weightAt(double percent) const;
    double restPercent() const
    {
        return channel->properties.number("DeformPercent", channel->record["DeformPercent"].number());
    }

    const Object *channel;
    QString name;
    double full = 100;
    /// Unset for the last, which goes on growing.
    std::optional<double> next;
    double before = 0;
};

/// Adds a morph to the surface for each. `place` is as the polygons were made with.
std::vector<Target> readTargets(const Object &geometry, const kinematics::Matrix3 &place, Polygons &polygons);

} // namespace marey::io::fbx
