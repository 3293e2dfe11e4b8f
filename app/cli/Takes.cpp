#include "app/cli/Takes.h"

#include "app/cli/Meter.h"
#include "model/edit/clips/Characters.h"
#include "model/edit/clips/Library.h"
#include "model/edit/clips/Loops.h"
#include "model/edit/clips/Prepare.h"
#include "model/edit/clips/Retime.h"
#include "model/eval/characters/Isolate.h"
#include "model/io/Files.h"
#include "model/io/csv/Csv.h"
#include "model/io/csv/Labels.h"

#include <QFileInfo>

namespace marey::cli {

using namespace scene;
namespace retarget = animation::retarget;

namespace {

/// A character, and the clip of its library to play; or none, for its whole animation.
struct Wanted {
    NodeId character;
    ClipPtr clip;
};

std::vector<Wanted> wantedOf(const Invocation &call, const Scene &scene, const eval::Context &context)
{
    std::vector<int> characters = charactersOf(scene);
    // The others only matter if there is no humanoid, to say why.
    const auto others = std::ranges::stable_partition(characters, [&](int index) {
        return static_cast<bool>(retarget::requireHumanoid(eval::Binding(scene, context, index).skeleton()));
    });
    if (others.size() < characters.size())
        characters.erase(others.begin(), others.end());
    std::vector<Wanted> all;
    for (const int index : characters) {
        const Node &node = scene.node(index);
        const bool isMore = node.strips.size() > 1 || eval::mayPerform(scene, index) ||
                            (node.strips.empty() && edit::hasKeyedJoints(scene, index));
        if (isMore && !call.parser.isSet("clip")) {
            all.push_back({node.id});
            continue;
        }
        for (const ClipPtr &clip : libraryOf(scene, index)) {
            if (!call.parser.isSet("clip") || clip->name == call.parser.value("clip"))
                all.push_back({node.id, clip});
        }
    }
    return all;
}

/// A scene whose marked frames are the motion as it is to be retargeted.
Result<Scene> prepared(const Invocation &call, const Retargeting &job, const Scene &whole, const Wanted &wanted)
{
    const NodeId &id = wanted.character;
    Result<Scene> scene = edit::assignParts(whole, id, job.sourceParts);
    if (scene && wanted.clip)
        scene = edit::showClip(*scene, id, wanted.clip->id);
    if (!scene)
        return scene;
    *scene = eval::isolated(*scene, job.context, scene->indexOf(id));
    if (const eval::Binding binding(*scene, job.context, scene->indexOf(id));
        binding.startsWithTPose(binding.humanoid())) {
        note({"the lone T-pose in frame 0 is left out", call.input()});
        scene = edit::trimFirstSample(*scene, id);
    } else if (const Result<> human = retarget::requireHumanoid(binding.skeleton()); !human) {
        return Diagnostic{human.error().cause + "; name the joints with --source-map"};
    }
    const bool loops = call.parser.isSet("loop");
    if (scene && call.sampling.fps && !loops)
        scene = edit::resample(*scene, job.context, *call.sampling.fps);
    if (scene && call.sampling.frames)
        scene = edit::trim(*scene, job.context, *call.sampling.frames);
    if (!scene || !loops)
        return scene;
    Node node = *scene->find(id);
    node.values.erase("follow.path");
    const Result<edit::MadeLoop> loop = edit::makeLoop(scene->withNode(std::move(node)), job.context, id, false,
                                                       call.sampling.fps.value_or(scene->timing().fps));
    for (const Diagnostic &remark : loop.warnings())
        note({remark.cause, call.input()});
    return loop ? Result<Scene>(loop->scene) : loop.error();
}

Result<> perform(const Invocation &call, const Retargeting &job, const Scene &scene, const NodeId &id, Take &take)
{
    const edit::Actor from(scene, job.context, scene.indexOf(id));
    const edit::Actor to(job.scene, job.context, job.character);
    Meter progress("retargeting");
    const Result<eval::BodyPtr> body = eval::bodyOf(job.scene, job.context, job.character, to.binding);
    const Result<retarget::Performance> performance =
        body ? eval::performanceOf(scene, job.context, from.index, scene.timing().markedFrames(), progress)
             : body.error();
    const bool keepsContacts = !call.parser.isSet("no-lock");
    const Result<retarget::Retargeted> made =
        performance ? retarget::retarget(*performance, **body, {keepsContacts}, progress) : performance.error();
    if (!made)
        return made.error();
    // On its own rig it can keep its very keys, and all that is no body part.
    const std::vector<PlayedClip> played = clipsPlayedBy(scene, from.index);
    const bool isOwn = !keepsContacts && played.size() == 1 && !eval::mayPerform(scene, from.index) &&
                       !edit::hasKeyedJoints(scene, from.index) && !edit::isArranged(from.node()) &&
                       edit::playsAsItIs(from, *played[0].clip, to);
    Clip clip = isOwn ? *played[0].clip : edit::clipOf(to.skeleton(), made->motion, take.name);
    clip.id = ClipId(clip.name = take.name);
    take.clip = std::move(clip);
    take.quality = made->quality;
    // Those about the character were given once for all takes.
    Warnings own = made.warnings();
    std::erase_if(own, [told = warningsOf((*body)->figure)](const Diagnostic &warning) {
        return std::ranges::find(told, warning) != told.end();
    });
    Result<> done;
    done.warn(own);
    return done;
}

} // namespace

std::vector<Take> retargetInput(const Invocation &call, const Retargeting &job)
{
    const QString stem = QFileInfo(call.input()).completeBaseName();
    const std::optional<Scene> whole = call.readInput(u"lone T-pose");
    const std::vector<Wanted> all = whole ? wantedOf(call, *whole, job.context) : std::vector<Wanted>();
    if (whole && all.empty())
        fail({"the file has no motion"}, call.input());
    if (all.empty())
        return {{.file = call.input(), .name = stem, .error = lastFailure()}};
    std::vector<Take> takes;
    for (const Wanted &wanted : all) {
        Take take{call.input(), whole->clips().size() <= 1 && all.size() == 1 ? stem
                                : wanted.clip                                 ? wanted.clip->name
                                : all.size() == 1                             ? stem
                                                                              : whole->find(wanted.character)->name};
        if (call.parser.isSet("loop") && !take.name.endsWith(loopSuffix))
            take.name += loopSuffix;
        const Result<Scene> scene = prepared(call, job, *whole, wanted);
        const Result<> done = scene ? perform(call, job, *scene, wanted.character, take) : scene.error();
        const auto placed = [&](Diagnostic diagnostic) {
            diagnostic.place = all.size() > 1 ? take.name : diagnostic.place;
            return diagnostic;
        };
        for (const Diagnostic &warning : done.warnings())
            warn(placed(warning), call.input());
        if (!done) {
            fail(placed(done.error()), call.input());
            take.error = lastFailure();
        }
        takes.push_back(std::move(take));
    }
    return takes;
}

QByteArray tableOf(const std::vector<Take> &takes)
{
    QString text = "file,status,clip,frames,fps,contacts,drift_mm,depth_mm,limb_error_deg,speed_m_s,error\n";
    for (const auto &[file, name, clip, quality, error] : takes) {
        QStringList cells{io::csv::headerCell(file), clip ? "ok" : "failed", io::csv::headerCell(name)};
        for (const double figure :
             {clip ? clip->frameCount : 0.0, clip ? clip->fps : 0, 1.0 * quality.contacts, 1000 * quality.drift,
              1000 * quality.depth, kinematics::toDegrees(quality.limbError), quality.speed})
            cells << (clip ? QString::number(std::round(figure * 1000) / 1000 + 0.0, 'g', 10) : QString());
        text += (cells << io::csv::headerCell(error)).join(',') + '\n';
    }
    return text.toUtf8();
}

} // namespace marey::cli
