#pragma once

#include "model/animation/Skeleton.h"
#include "model/edit/clips/Repair.h"
#include "model/io/Files.h"
#include "tests/support/SmplClip.h"
#include "tests/support/Support.h"

#include <numeric>

/// Making, spoiling, checking and measuring scenes whose first node is a character.
namespace marey::test {

using Kind = eval::FaultKind;
using Poses = std::vector<animation::Positions>;

scene::Scene load(const QString &path, const io::ReadOptions &options = {});
scene::Scene fromBvh(const QByteArray &text, double unit = 1);
scene::Scene made(const SmplClip &clip);
/// The path of a real capture.
QString capture(const QString &name);
scene::Scene throughFile(const scene::Scene &scene, const QString &extension);
NodeId idOf(const scene::Scene &scene);

eval::CheckReport checked(const scene::Scene &scene, const eval::CheckOptions &options = {});
QString faultsOf(const scene::Scene &scene, const eval::CheckOptions &options = {});
scene::Scene fixed(const scene::Scene &scene, const edit::RepairScope &scope = {},
                   const eval::CheckOptions &options = {});

Poses posesOf(const scene::Scene &scene);
/// Over all points and frames.
double meanDistance(const Poses &a, const Poses &b);
double meanAcceleration(const Poses &poses);

/// What the feet's points do, with no notion of a contact.
struct Footing {
    explicit Footing(const scene::Scene &scene, std::optional<int> side = {});

    double slide() const { return std::reduce(slowest.begin(), slowest.end()) / static_cast<double>(slowest.size()); }

    std::vector<double> lowest;
    /// Metres a second.
    std::vector<double> slowest;
};

using Change = std::function<void(std::vector<double> &)>;

/// An empty joint is every joint, and `channel` is the start of a name.
scene::Scene changed(const scene::Scene &scene, const QString &joint, const QString &channel, const Change &change);
Change adding(FrameRange frames, const std::function<double(int)> &amount);

} // namespace marey::test
