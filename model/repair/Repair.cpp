#include "model/repair/Repair.h"

#include "model/repair/Feet.h"
#include "model/repair/Joints.h"

namespace marey::animation::repair {

namespace {

struct Stage {
    Kind kind;
    Faults (*find)(const Subject &, const Options &);
    void (*mend)(Subject &, const Faults &, const Options &);
    /// It would mislead the stages after it, or is hidden from the user's eyes.
    bool misleads;
};

constexpr std::array stages{Stage{Kind::TPose, findTPoses, mendTPoses, true},
                            Stage{Kind::Frozen, findFrozen, mendFrozen, true},
                            Stage{Kind::Spike, findSpikes, mendSpikes, true},
                            Stage{Kind::Flip, findFlips, mendFlips, true},
                            Stage{Kind::Jitter, findJitter, mendJitter, false},
                            Stage{Kind::Seam, findSeam, mendSeam, false},
                            Stage{Kind::Limit, findBrokenLimits, mendBrokenLimits, true}};

constexpr int stubbornRounds = 3;
constexpr int mostRounds = 16;

bool isOfFeet(Kind kind)
{
    return kind == Kind::Slide || kind == Kind::Penetration || kind == Kind::Floating;
}

/// The faults that the scope asks for. Those that can be mended in part are cut to its frames.
Faults within(Faults faults, const Scope &scope)
{
    std::erase_if(faults, [&](const Fault &fault) {
        // Both feet stand on one floor.
        const bool isShared =
            fault.kind == Kind::Penetration || fault.kind == Kind::Floating || fault.kind == Kind::Seam;
        return !scope.has(fault.kind) || (scope.frames && !overlap(*scope.frames, fault.frames)) ||
               (scope.bone && !isShared && *scope.bone != fault.bone);
    });
    for (Fault &fault : faults) {
        if (scope.frames && (isOfFeet(fault.kind) || fault.kind == Kind::Jitter || fault.kind == Kind::Limit))
            fault.frames = {std::max(fault.frames.first, scope.frames->first),
                            std::min(fault.frames.last, scope.frames->last)};
    }
    return faults;
}

/// Mends the feet. What is wrong with most steps is wrong with the take, and is then mended in every step.
class FootMender
{
public:
    FootMender(Subject &subject, const Options &options, const Scope &scope)
        : m_subject(subject), m_options(options), m_scope(scope)
    {}

    /// `isDisturbed` says that other repairs have moved the legs since the last call. False if it found no fault.
    bool mend(bool isDisturbed);

private:
    Faults look();
    bool mostStepsSlip() const;
    std::vector<Hold> holdsFor(const Faults &faults) const;

    Subject &m_subject;
    const Options &m_options;
    const Scope &m_scope;
    std::vector<Contact> m_contacts;
    std::vector<bool> m_raised;
    bool m_allStick = false;
    bool m_allSettle = false;
};

Faults FootMender::look()
{
    const Feet feet(m_subject, m_options.floor);
    m_contacts = contactsOf(m_subject, feet);
    m_raised = onPlatforms(m_subject, feet, m_contacts);
    return within(findFootFaults(m_subject, feet, m_contacts, m_options), m_scope);
}

bool FootMender::mostStepsSlip() const
{
    Options strict = m_options;
    strict.slide /= 5;
    const Faults faults = findFootFaults(m_subject, Feet(m_subject, strict.floor), m_contacts, strict);
    return 2 * std::ranges::count(faults, Kind::Slide, &Fault::kind) > std::ssize(m_contacts);
}

std::vector<Hold> FootMender::holdsFor(const Faults &faults) const
{
    std::vector<Hold> holds;
    holds.reserve(m_contacts.size());
    for (std::size_t at = 0; at < m_contacts.size(); ++at) {
        Hold &hold = holds.emplace_back(Hold{m_contacts[at], m_allStick, m_allSettle});
        const int thigh = m_subject.skeleton.humanoid.legs[hold.contact.side].upper;
        for (const Fault &fault : faults) {
            if (overlap(fault.frames, hold.contact.frames) && isWithin(m_subject.skeleton, fault.bone, thigh))
                (fault.kind == Kind::Slide ? hold.sticks : hold.settles) = true;
        }
        hold.settles = hold.settles && !m_raised[at];
    }
    return holds;
}

bool FootMender::mend(bool isDisturbed)
{
    Faults faults = look();
    const bool found = !faults.empty();
    if (!found && !(isDisturbed && (m_allStick || m_allSettle)))
        return false;

    const bool slides = std::ranges::count(faults, Kind::Slide, &Fault::kind) > 0;
    const auto isOffFloor = [](const Fault &fault) { return fault.kind != Kind::Slide; };
    const bool isWhole = !m_scope.frames || m_scope.frames->count() > 0.7 * m_subject.frameCount();
    if (isWhole && !m_allSettle && std::ranges::any_of(faults, isOffFloor) &&
        level(m_subject, m_options.floor, 0.003 * m_subject.scale)) {
        m_allSettle = true;
        faults = look();
    }
    if (isWhole && !m_scope.bone && !m_allStick) {
        m_allStick = (slides || std::ranges::count(faults, Kind::Slide, &Fault::kind) > 0) && mostStepsSlip();
        m_allSettle = m_allSettle || (m_allStick && m_scope.has(Kind::Floating) && m_scope.has(Kind::Penetration));
    }
    std::vector<FrameRange> cleared;
    for (const Fault &fault : faults) {
        if (fault.kind == Kind::Penetration)
            cleared.push_back(fault.frames);
    }
    lockFeet(m_subject, holdsFor(faults), m_allSettle ? std::vector{m_subject.allFrames()} : cleared, m_options.floor);
    return found;
}

} // namespace

Inspection inspect(Subject subject, const Options &options, Progress &progress)
{
    Inspection seen;
    for (std::size_t at = 0; at < stages.size(); ++at) {
        if (!progress.report(0.3 + 0.7 * static_cast<double>(at) / (stages.size() + 1)))
            return seen;
        const Faults faults = stages[at].find(subject, options);
        if (stages[at].misleads && !faults.empty())
            stages[at].mend(subject, faults, options);
        seen.faults.insert(seen.faults.end(), faults.begin(), faults.end());
    }
    if (subject.skeleton.humanoid.hasLegs()) {
        const Feet feet(subject, options.floor);
        seen.contacts = contactsOf(subject, feet);
        std::ranges::copy(findFootFaults(subject, feet, seen.contacts, options), std::back_inserter(seen.faults));
    }
    std::ranges::stable_sort(seen.faults, std::greater(), &Fault::severity);
    return seen;
}

void mend(Subject &subject, const Options &options, const Scope &scope, Progress &progress)
{
    Progress unwatched;
    const bool isPartial = scope.kinds.size() < allKinds.size();
    if (isPartial && within(inspect(subject, options, unwatched).faults, scope).empty())
        return;

    FootMender feet(subject, options, scope);
    const bool mendsFeet = subject.skeleton.humanoid.hasLegs() && std::ranges::any_of(scope.kinds, isOfFeet);
    bool found = true;
    for (int round = 0; found && round < mostRounds && progress.report(1 - 0.7 / (round + 1)); ++round) {
        found = false;
        for (const Stage &stage : stages) {
            // A cutoff that the user chose is applied once, since twice would be another cutoff.
            if (!scope.has(stage.kind) || (stage.kind == Kind::Jitter && options.cutoff && round > 0))
                continue;
            if (const Faults faults = within(stage.find(subject, options), scope); !faults.empty()) {
                stage.mend(subject, faults, options);
                // Jitter that keeps coming back is passed to a locked leg by the joints around it.
                if (stage.kind == Kind::Jitter && round >= stubbornRounds && mendsFeet)
                    smooth(subject, faults.front().frames, options);
                found = true;
            }
        }
        found = (mendsFeet && feet.mend(found)) || found;
    }
}

void lockAll(Subject &subject, const Options &options, FrameRange frames)
{
    const Feet feet(subject, options.floor);
    const std::vector<Contact> contacts = contactsOf(subject, feet);
    const std::vector<bool> raised = onPlatforms(subject, feet, contacts);
    std::vector<Hold> holds(contacts.size());
    for (std::size_t at = 0; at < contacts.size(); ++at) {
        const bool isChosen = overlap(frames, contacts[at].frames);
        holds[at] = {contacts[at], isChosen, isChosen && !raised[at]};
    }
    lockFeet(subject, holds, {frames}, options.floor);
}

} // namespace marey::animation::repair
