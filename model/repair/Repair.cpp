#include "model/repair/Repair.h"

#include "model/repair/Harm.h"
#include "model/repair/Joints.h"
#include "model/repair/feet/FootMender.h"

#include <map>
#include <set>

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

/// One repair may uncover a fault, or leave a smaller one. After this many, what is left stays.
constexpr int mostRounds = 5;

/// Runs the stages, and remembers where a repair had to be undone, so as not to try it again.
class JointMender
{
public:
    JointMender(Subject &subject, const Baseline &baseline, const Options &options, const Scope &scope)
        : m_subject(subject), m_baseline(baseline), m_options(options), m_scope(scope)
    {}

    /// False if it found nothing to mend.
    bool mend(std::initializer_list<Kind> kinds, bool mayRetime = true)
    {
        bool found = false;
        for (const Stage &stage : stages) {
            Faults faults = std::ranges::count(kinds, stage.kind) > 0 ? chosen(stage.kind) : Faults();
            std::erase_if(faults, [&](const Fault &fault) { return fault.retimes && !mayRetime; });
            if (!faults.empty())
                stage.mend(m_subject, faults, m_options);
            found = found || !faults.empty();
        }
        return found;
    }

    /// The same, again and again while it finds more.
    bool mendAll(std::initializer_list<Kind> kinds, const Progress &progress, bool mayRetime = true)
    {
        int rounds = 0;
        while (rounds < mostRounds && !progress.isCancelled() && mend(kinds, mayRetime))
            ++rounds;
        return rounds > 0;
    }

    /// Other joints of a limb may have cancelled a joint's noise with their own. With `followsLimbs`, they are
    /// smoothed too where its end would otherwise shake.
    bool smoothJitter(bool followsLimbs)
    {
        const Faults faults = chosen(Kind::Jitter);
        if (faults.empty())
            return false;
        mendJitter(m_subject, faults, m_options);
        std::set<std::pair<int, const Fault *>> partners;
        for (const Harm &harm : followsLimbs
                                    ? findHarm(m_subject, m_baseline, Tolerance::ofSmoothing(m_options.maxMove))
                                    : std::vector<Harm>()) {
            for (const Fault &fault : faults) {
                if (!overlap(fault.frames, harm.frames) || !isWithin(m_subject.skeleton, harm.bone, fault.bone))
                    continue;
                for (int bone = harm.bone; bone > m_subject.centre(); bone = m_subject.skeleton[bone].parent)
                    partners.emplace(bone, &fault);
            }
        }
        Faults more;
        for (const auto &[bone, fault] : partners) {
            if (bone != fault->bone)
                more.push_back({Kind::Jitter, bone, fault->frames, 0, Unit::Degrees});
        }
        if (!more.empty())
            mendJitter(m_subject, more, m_options);
        return true;
    }

    void keepTo(const Tolerance &tolerance)
    {
        for (const auto &[bone, frames] : undoHarm(m_subject, m_baseline, tolerance))
            m_undone.try_emplace(bone, m_subject.frameCount()).first->second.set(frames);
    }

private:
    Faults chosen(Kind kind) const
    {
        if (!m_scope.has(kind))
            return {};
        Faults faults = m_scope.chosen(std::ranges::find(stages, kind, &Stage::kind)->find(m_subject, m_options));
        std::erase_if(faults, [&](const Fault &fault) { return fault.move > m_options.maxMove || wasUndone(fault); });
        return faults;
    }

    bool wasUndone(const Fault &fault) const
    {
        const auto undone = m_undone.find(fault.bone);
        return fault.kind != Kind::Flip && undone != m_undone.end() && undone->second.any(fault.frames);
    }

    Subject &m_subject;
    const Baseline &m_baseline;
    const Options &m_options;
    const Scope &m_scope;
    /// By bone.
    std::map<int, FrameMask> m_undone;
};

/// Frames that were never the performer's may be replaced, however far that moves a joint.
void replaceGlitches(const Subject &subject, JointMender &joints, Baseline &baseline, const Options &options,
                     Progress &progress)
{
    if (joints.mendAll({Kind::TPose, Kind::Frozen}, progress, false))
        baseline.accept();
    const bool hadPauses = joints.mendAll({Kind::Frozen}, progress);
    if (hadPauses)
        joints.keepTo({options.maxMove});
    // A spike is too brief to count as a move, unless its frames are long. Spikes that do add up to one are a movement.
    const double move = subject.motion.fps < 28 ? std::numeric_limits<double>::infinity() : options.maxMove;
    const bool hadSpikes = joints.mendAll({Kind::Spike}, progress);
    if (hadSpikes)
        joints.keepTo(hadPauses ? Tolerance{move} : Tolerance::ofSpikes(move));
    // Limits that are held already show.
    if (joints.mend({Kind::Limit}) || hadSpikes)
        baseline.accept();
}

/// Makes a repair, and says what it did.
template <typename Work>
Effect measured(Subject &subject, const Work &work)
{
    Baseline baseline(subject);
    Effect effect;
    work(baseline, effect);
    measureMove(subject, baseline, effect);
    effect.replacedFrames = baseline.acceptedFrames();
    return effect;
}

} // namespace

Inspection inspect(Subject subject, const Options &options, Progress &progress)
{
    Inspection seen;
    for (std::size_t at = 0; at < stages.size(); ++at) {
        if (!progress.report(0.3 + 0.7 * static_cast<double>(at) / (stages.size() + 1)))
            return seen;
        const Faults faults = stages[at].find(subject, options);
        if (faults.empty())
            continue;
        if (stages[at].misleads)
            stages[at].mend(subject, faults, options);
        std::ranges::copy(stages[at].kind == Kind::Flip ? Faults{summaryOfFlips(faults)} : faults,
                          std::back_inserter(seen.faults));
    }
    if (subject.skeleton.humanoid.hasLegs()) {
        Footwork work = footworkOf(subject, options);
        std::ranges::copy(findFootFaults(subject, work, options), std::back_inserter(seen.faults));
        seen.stances = std::move(work.stances);
        seen.heights = std::move(work.heights);
        seen.supports = std::move(work.supports);
        seen.ramp = work.ramp;
    }
    std::ranges::stable_sort(seen.faults, std::greater(), &Fault::severity);
    return seen;
}

Effect mend(Subject &subject, const Options &options, const Scope &scope, Progress &progress)
{
    Progress unwatched;
    const bool isPartial = scope.kinds.size() < allKinds.size();
    if (isPartial && scope.chosen(inspect(subject, options, unwatched).faults).empty())
        return {};

    return measured(subject, [&](Baseline &baseline, Effect &effect) {
        JointMender joints(subject, baseline, options, scope);
        FootMender feet(subject, baseline, options, effect);
        const bool mendsFeet = subject.skeleton.humanoid.hasLegs() && std::ranges::any_of(scope.kinds, isOfFeet);
        const bool wasClosed = endsMeet(subject);
        replaceGlitches(subject, joints, baseline, options, progress);
        bool hasLocked = false;
        bool found = true;
        for (int round = 0; found && round < mostRounds && progress.report(1 - 0.7 / (round + 1)); ++round) {
            found = round > 0 && joints.mend({Kind::Frozen, Kind::Spike});
            // A cutoff that the user chose is applied once, since twice would be another cutoff.
            found = ((round == 0 || !options.cutoff) && joints.smoothJitter(round == 0)) || found;
            found = joints.mend({Kind::Seam, Kind::Limit}) || found;
            if (found)
                joints.keepTo(hasLocked ? Tolerance{options.maxMove} : Tolerance::ofSmoothing(options.maxMove));
            if (mendsFeet && feet.mend(scope, found))
                found = hasLocked = true;
        }
        if (wasClosed && !endsMeet(subject)) {
            makeEndsMeet(subject);
            joints.keepTo({options.maxMove});
        }
        joints.mendAll({Kind::Flip}, progress);
    });
}

Effect levelAll(Subject &subject, const Options &options)
{
    return measured(subject,
                    [&](Baseline &baseline, Effect &effect) { level(subject, baseline, options, 1e-4, effect); });
}

Effect lockAll(Subject &subject, const Options &options, FrameRange frames)
{
    return measured(subject, [&](Baseline &baseline, Effect &effect) {
        FootMender(subject, baseline, options, effect).lockAll(frames);
    });
}

Effect smoothAll(Subject &subject, const Options &options, FrameRange frames)
{
    return measured(subject, [&](Baseline &, Effect &) { smooth(subject, frames, options); });
}

} // namespace marey::animation::repair
