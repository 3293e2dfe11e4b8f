#include "model/eval/characters/Gaits.h"

#include "model/sources/walk/Cycle.h"
#include "model/sources/walk/GaitFit.h"

namespace marey::eval {

using namespace scene;
using animation::FoundGait;

namespace {

using SurveyPtr = std::shared_ptr<const Result<animation::Survey>>;

/// A gait from a clip that no strip plays is used only if it costs no more than this, or there is no other.
constexpr double dearestUnplayed = 0.5;

/// Some frames of a clip.
struct Offer {
    bool operator==(const Offer &other) const
    {
        return clip.is(other.clip) && frames == other.frames && isPlayed == other.isPlayed;
    }

    ClipPtr clip;
    FrameRange frames;
    bool isPlayed = false;
};

struct Offers {
    bool operator==(const Offers &) const = default;

    std::vector<Offer> all;
    animation::Skeleton skeleton;
};

std::vector<Offer> offersOf(const Scene &scene, int character)
{
    std::vector<Offer> offers;
    for (const auto &[strip, clip] : clipsPlayedBy(scene, character)) {
        const Offer offer{clip, {strip.firstFrame, strip.endFrame(*clip)}, true};
        if (!strip.upperBody && std::ranges::count(offers, offer) == 0)
            offers.push_back(offer);
    }
    for (const ClipId &id : scene.node(character).unplayed) {
        if (const ClipPtr clip = scene.clip(id))
            offers.push_back({clip, {0, clip->frameCount - 1}});
    }
    return offers;
}

SurveyPtr surveyOf(const Offer &offer, const animation::Skeleton &skeleton, const Context &context,
                   const Binding &binding)
{
    return context.remembered<Result<animation::Survey>>(Offers{{{offer.clip, offer.frames}}, skeleton}, [&] {
        using Made = const Result<animation::Survey>;
        const PlayedClip played{{.firstFrame = offer.frames.first, .lastFrame = offer.frames.last}, offer.clip};
        const Result<animation::Motion> take = binding.motionOf(played);
        return take ? std::make_shared<Made>(animation::Survey(skeleton, *take, cycleIn(played)))
                    : std::make_shared<Made>(take.error());
    });
}

std::vector<OfferedGait> gaitsIn(const Offer &offer, const SurveyPtr &survey)
{
    std::vector<OfferedGait> gaits;
    for (const FoundGait &found : (*survey)->gaits) {
        const Interval times{(offer.frames.first + found.frames.first) / offer.clip->fps,
                             (offer.frames.first + found.frames.last) / offer.clip->fps};
        gaits.push_back(
            {offer.clip, times, {survey, &found}, std::ranges::any_of(offer.clip->gaitsOff, [&](double time) {
                 return times.contains(time);
             })});
    }
    return gaits;
}

bool steps(const OfferedGait &gait)
{
    return gait.found->kind != FoundGait::Kind::Idle;
}

/// Fits those that are to be used, and marks them.
Result<std::shared_ptr<const animation::Repertoire>> repertoireOf(std::vector<OfferedGait> &offered,
                                                                  const animation::Skeleton &skeleton,
                                                                  const Context &context, Diagnostic failure)
{
    using Fitted = const Result<std::shared_ptr<const animation::Gait>>;
    int mover = 0;
    for (const OfferedGait &gait : offered)
        mover = std::max(mover, gait.found->loop.mover);
    const auto loopOf = [&](const OfferedGait &gait) {
        animation::Loop loop = gait.found->loop;
        if (loop.mover != mover)
            loop.reseat(skeleton, mover, 0);
        return loop;
    };

    std::vector<std::shared_ptr<const animation::Gait>> gaits;
    std::optional<animation::Loop> idle;
    for (OfferedGait &gait : offered) {
        const auto standsIn = [&](const OfferedGait &other) {
            return other.isUsed && other.found->isLike(*gait.found);
        };
        const bool isPoor = !gait.isPlayed && steps(gait) && !gaits.empty() && gait.found->cost > dearestUnplayed;
        if (gait.isOff && steps(gait))
            failure = {"all of its walks and runs are switched off"};
        if (gait.isOff || isPoor || std::ranges::any_of(offered, standsIn))
            continue;
        if (steps(gait)) {
            const auto fitted = context.remembered<std::remove_const_t<Fitted>>(std::pair(gait.found, mover), [&] {
                return std::make_shared<Fitted>(animation::smoothestGait(skeleton, loopOf(gait)));
            });
            if (!*fitted) {
                failure = fitted->error();
                continue;
            }
            gaits.emplace_back(fitted, (**fitted).get());
        } else {
            idle = loopOf(gait);
        }
        gait.isUsed = true;
    }
    if (gaits.empty())
        return failure;
    return std::make_shared<const animation::Repertoire>(std::move(gaits), idle ? &*idle : nullptr);
}

Locomotion locomotionFrom(const Offers &offers, const Context &context, const Binding &binding)
{
    Locomotion made;
    if (const Result<> legs = animation::requireLegs(offers.skeleton.humanoid); !legs)
        return {.repertoire = legs.error()};

    Diagnostic failure{"it has no clip to walk with"};
    std::vector<OfferedGait> lastResort;

    for (const Offer &offer : offers.all) {
        const SurveyPtr survey = surveyOf(offer, offers.skeleton, context, binding);
        made.surveys.push_back(survey);
        if (&offer == &offers.all.front())
            failure = *survey ? (*survey)->failure : survey->error();
        std::vector<OfferedGait> own = *survey ? gaitsIn(offer, survey) : std::vector<OfferedGait>();
        for (OfferedGait &gait : own)
            gait.isPlayed = offer.isPlayed && (steps(gait) || &offer == &offers.all.front());
        if (*survey && (*survey)->isLocomotion)
            made.gaits.insert(made.gaits.end(), own.begin(), own.end());
        else if (lastResort.empty() && std::ranges::any_of(own, steps))
            lastResort = own;
    }
    // A nod is as calm as an idle, and only its name tells them apart.
    std::ranges::stable_sort(made.gaits, {}, [](const OfferedGait &gait) {
        const bool isNamed = !steps(gait) && gait.clip->name.contains("idle", Qt::CaseInsensitive);
        return std::pair(isNamed ? 1 : gait.isPlayed ? 0 : 2, gait.isPlayed ? 0 : gait.found->cost);
    });
    // The few steps of a take that is mostly something else are better than none.
    if (std::ranges::none_of(made.gaits, steps))
        made.gaits.insert(made.gaits.end(), lastResort.begin(), lastResort.end());
    made.repertoire = repertoireOf(made.gaits, offers.skeleton, context, failure);
    return made;
}

} // namespace

bool Locomotion::drawsOn(const PlayedClip &played, bool isFirst) const
{
    const auto &[strip, clip] = played;
    const Interval times{strip.firstFrame / clip->fps - sameTime, (strip.endFrame(*clip) + 1) / clip->fps + sameTime};
    return std::ranges::any_of(gaits, [&](const OfferedGait &gait) {
        return (isFirst || (steps(gait) && !gait.isOff)) && gait.clip.is(clip) && times.contains(gait.times.min) &&
               times.contains(gait.times.max);
    });
}

void Locomotion::leaveActions(std::vector<PlayedClip> &strips) const
{
    const bool keepsFirst = strips.empty() || !drawsOn(strips.front(), true);
    strips.erase(std::remove_if(strips.begin() + (strips.empty() ? 0 : 1), strips.end(),
                                [&](const PlayedClip &played) { return drawsOn(played, false); }),
                 strips.end());
    if (!keepsFirst)
        strips.erase(strips.begin());
}

std::shared_ptr<const Locomotion> locomotionOf(const Scene &scene, const Context &context, int character,
                                               const Binding &binding)
{
    const Offers offers{offersOf(scene, character), binding.namelessSkeleton()};
    return context.remembered<Locomotion>(
        offers, [&] { return std::make_shared<const Locomotion>(locomotionFrom(offers, context, binding)); });
}

std::optional<FrameRange> cycleIn(const PlayedClip &played)
{
    const auto &[strip, clip] = played;
    const double first = std::round(clip->cycle.min * clip->fps) - strip.firstFrame;
    const double last = std::round(clip->cycle.max * clip->fps) - strip.firstFrame;
    if (!(first >= 0 && last - first >= 4 && last <= strip.endFrame(*clip) - strip.firstFrame + 1))
        return std::nullopt;
    return FrameRange{static_cast<int>(first), static_cast<int>(last)};
}

} // namespace marey::eval
