#pragma once

#include "model/repair/Subject.h"

namespace marey::animation::repair {

/// One foot through the take, in the world.
struct Foot {
    int ankle = noBone;
    /// The ankle and each bone below it, by frame.
    std::vector<std::vector<Vector3>> tracks;
    /// Of its lowest point over the floor, in metres.
    std::vector<double> heights;
    /// Where its leg starts.
    std::vector<Vector3> hips;

    const Vector3 &lowest(int frame) const;
    /// How far the hip is above it, as a share of an adult's leg times `scale`.
    double stance(int frame, double scale) const { return (hips[frame].y() - lowest(frame).y()) / (0.85 * scale); }
};

/// Both feet of a subject that has legs.
struct Feet {
    Feet(const Subject &subject, double floor);

    /// How far the foot moves over the ground from this frame to the next: as the slowest of its points that are
    /// within `band` metres of the lowest, so that rolling and pivoting do not count.
    Vector3 slip(int side, int frame, double band) const;

    std::array<Foot, 2> sides;
    /// How far the ground moves in a frame, under one who walks in place.
    Vector3 belt = Vector3::Zero();
};

/// The user's, or else those detected; in rising start.
std::vector<Contact> contactsOf(const Subject &subject, const Feet &feet);
/// For each contact, whether it is on something above the floor, such as a stair.
std::vector<bool> onPlatforms(const Subject &subject, const Feet &feet, const std::vector<Contact> &contacts);

/// Slide, penetration and floating.
Faults findFootFaults(const Subject &subject, const Feet &feet, const std::vector<Contact> &contacts,
                      const Options &options);

/// Moves and tilts the whole motion so that its contacts lie on the floor as nearly as they can. False, with nothing
/// changed, unless that brings the usual contact nearer by `leastGain` metres.
bool level(Subject &subject, double floor, double leastGain);

/// What is to become of a contact.
struct Hold {
    Contact contact;
    /// It rolls without slipping.
    bool sticks = false;
    /// Its lowest point is on the floor.
    bool settles = false;
};

/// Bends the legs, and lowers the pelvis where they would not reach. `holds` has every contact, in rising start. In the
/// frames of `cleared`, no foot is left under the floor.
void lockFeet(Subject &subject, const std::vector<Hold> &holds, const std::vector<FrameRange> &cleared, double floor);

} // namespace marey::animation::repair
