#pragma once

#include "model/eval/characters/Binding.h"
#include "model/scene/Biped.h"
#include "tests/model/io/gltf/Models.h"

#include <functional>

/// Performers and characters for the tests of retargeting, and measures that go by nodes and vertices alone.
namespace marey::test {

using kinematics::Vector3;

/// The scene's first character.
NodeId leadOf(const scene::Scene &scene);
/// A mannequin called "mannequin", with its joints' names as their ids.
scene::Scene mannequin(const scene::Proportions &proportions = {});
/// A clip of the walker, who keeps its feet exactly still, along these points: as a capture, with no skin.
scene::Scene walkTake(const Shelf &shelf, const std::vector<PathPoint> &points = {{0, {0, 0, 0}}, {4, {0, 0, 5}}});
/// A capture of the mannequin's skeleton at 30 frames a second. `pose` sets channels, such as "Hips.translation.y".
scene::Scene madeTake(const Shelf &shelf, double seconds,
                      const std::function<std::map<QString, double>(double time)> &pose);
/// The character performing the take, live. Fails the test program if it cannot.
scene::Scene performing(const scene::Scene &character, const scene::Scene &take);

/// Where a character's parts are at each frame.
class Parts
{
public:
    explicit Parts(const scene::Scene &scene, int character = 0);

    int count() const { return static_cast<int>(m_poses.size()); }
    const Vector3 &at(const QString &part, int frame) const { return m_poses[frame][m_bones.at(part)]; }
    Vector3 way(const QString &from, const QString &to, int frame) const
    {
        return (at(to, frame) - at(from, frame)).normalized();
    }
    /// The mean degrees between its bones of the arms, or of the legs, and another's.
    double errorFrom(const Parts &other, bool ofArms) const;
    /// The furthest that a part of both is from the other's.
    double gapFrom(const Parts &other) const;

private:
    std::map<QString, int> m_bones;
    std::vector<animation::Positions> m_poses;
};

/// The vertices that a joint with this part, or any below it, moves most; by frame.
std::vector<std::vector<Eigen::Vector3f>> skinOf(const scene::Scene &scene, const QString &part);

/// Of the character's soles, over the steps in which the take's feet are at rest.
struct Planting {
    Planting(const scene::Scene &result, const scene::Scene &take);

    int steps = 0;
    /// Metres: how far the stillest of the low vertices travels in all, and how far the lowest is from the floor at
    /// worst.
    double drift = 0;
    double height = 0;
};

} // namespace marey::test
