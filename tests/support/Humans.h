#pragma once

#include <QByteArray>
#include <QStringList>

namespace marey::test {

/// A made-up person, 1.75 m tall, with the left leg a little longer than the right.
struct Human {
    /// Those of the hips, spine, chest, neck and head; then, with %1 for the side, of the collar bone, upper arm,
    /// forearm, hand, thigh, knee, ankle and ball. With none, every joint is called joint1, joint2 and so on.
    QStringList names;
    QStringList sides{"Left", "Right"};
    /// Metres per unit of the file.
    double unit = 0.01;
    bool zUp = false;
    enum Action { Walks, Sits, Lies, Crawls } action = Walks;
    /// Frame 0 is the rest pose, a T.
    bool startsWithTPose = false;
    /// Each limb starts with a bone of no length, and each forearm has a twist joint.
    bool hasHelpers = false;
    /// Metres above the floor.
    double lift = 0;
    /// Metres a second, if it walks. Its legs swing the same at any pace.
    double pace = 0.9;

    /// 40 frames at 30 a second. The joints come in the order of `names`, the right side before the left.
    QByteArray bvh() const;
};

} // namespace marey::test
