#include "tests/model/motion/Footage.h"

#include "model/eval/Frame.h"
#include "tests/support/Scenes.h"
#include "tests/support/Support.h"

#include <numeric>

namespace marey::test {

double mean(const std::vector<double> &values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Footage::Footage(const scene::Scene &scene, const Timing &timing, int first)
    : figure(scene, catalog(), scene::charactersOf(scene).front()), fps(timing.fps)
{
    const eval::CompiledScene compiled(scene, catalog());
    eval::Frame frame;
    for (int number = first; number <= timing.lastFrame(); ++number) {
        frame.evaluate(compiled, number / fps);
        poses.push_back(figure.worldPositions(frame));
    }
}

double Footage::leastOverFoot(int side, const std::function<double(int point)> &value) const
{
    double least = 1e9;
    for (int point = 0; point < std::ssize(figure.skeleton()); ++point) {
        if (isWithin(figure.skeleton(), point, figure.humanoid().legs[side].end))
            least = std::min(least, value(point));
    }
    return least;
}

double Footage::height(int side, int frame) const
{
    return leastOverFoot(side, [&](int point) { return poses[frame][point].y(); });
}

double Footage::speed(int side, int frame) const
{
    return leastOverFoot(side, [&](int point) {
        return fps * animation::onGround(poses[frame + 1][point] - poses[frame][point]).norm();
    });
}

std::vector<double> Footage::slides() const
{
    std::vector<double> speeds(last());
    for (int frame = 0; frame < last(); ++frame)
        speeds[frame] = std::min(speed(0, frame), speed(1, frame));
    return speeds;
}

std::vector<Footage::Contact> Footage::contacts() const
{
    std::vector<Contact> found;
    for (int frame = 0; frame <= last(); ++frame) {
        for (int side = 0; side < 2; ++side) {
            if (height(side, frame) > 0.01 || (frame > 0 && height(side, frame - 1) <= 0.01))
                continue;
            Contact contact{side, frame, frame};
            while (contact.last < last() && height(side, contact.last + 1) <= 0.01)
                ++contact.last;
            if (contact.last - contact.first >= 0.08 * fps)
                found.push_back(contact);
        }
    }
    return found;
}

int Footage::stepCount() const
{
    return static_cast<int>(
        std::ranges::count_if(contacts(), [](const Contact &contact) { return contact.first > 0; }));
}

double Footage::swingHeight() const
{
    double sum = 0;
    for (const animation::Limb &leg : figure.humanoid().legs) {
        const auto [low, high] =
            std::ranges::minmax(poses, {}, [&](const animation::Positions &pose) { return pose[leg.end].y(); });
        sum += (high[leg.end] - low[leg.end]).y();
    }
    return sum / 2;
}

double Footage::kneeAcceleration() const
{
    std::vector<double> sizes;
    for (int frame = 1; frame < last(); ++frame) {
        for (const animation::Limb &leg : figure.humanoid().legs) {
            const auto knee = [&](int at) { return poses[at][leg.middle]; };
            sizes.push_back((knee(frame + 1) - 2 * knee(frame) + knee(frame - 1)).norm() * fps * fps);
        }
    }
    return animation::quantile(sizes, 0.99);
}

FrameRange Footage::framesIn(Interval times) const
{
    return {static_cast<int>(std::max(1.0, times.min * fps)),
            static_cast<int>(std::min(last() - 1.0, times.max * fps))};
}

double Footage::acceleration(Interval times) const
{
    double most = 0;
    for (int frame = framesIn(times).first; frame <= framesIn(times).last; ++frame) {
        for (std::size_t point = 0; point < poses[0].size(); ++point)
            most = std::max(most, (poses[frame + 1][point] - 2 * poses[frame][point] + poses[frame - 1][point]).norm());
    }
    return most * fps * fps;
}

double Footage::straightestKnee() const
{
    double cosine = -1;
    for (const animation::Positions &pose : poses) {
        for (const animation::Limb &leg : figure.humanoid().legs)
            cosine = std::max(
                cosine,
                (pose[leg.middle] - pose[leg.upper]).normalized().dot((pose[leg.end] - pose[leg.middle]).normalized()));
    }
    return kinematics::toDegrees(std::acos(std::min(1.0, cosine)));
}

} // namespace marey::test
