#include "model/animation/Geometry.h"
#include "model/animation/Runs.h"
#include "model/io/Failure.h"
#include "model/io/Limits.h"
#include "model/io/baking/Angles.h"
#include "model/io/bvh/Convert.h"
#include "model/io/numpy/Archive.h"
#include "model/io/numpy/Numpy.h"
#include "model/io/numpy/Smpl.h"

#include <QFileInfo>

namespace marey::io::numpy {

namespace {

using animation::Positions;
using kinematics::Vector3;

const QString shapesRead = QStringLiteral(
    "Marey reads joint positions as (frames, 22, 3) or (frames, 24, 3), and HumanML3D's features as (frames, 263)");

/// From a row for each foot, and a column for each frame.
animation::Contacts contactsFrom(const Eigen::MatrixXd &isDown, double fps)
{
    std::vector<animation::Contact> contacts;
    for (int side = 0; side < isDown.rows(); ++side) {
        for (const FrameRange run : animation::runsOf({0, static_cast<int>(isDown.cols()) - 1},
                                                      [&](int frame) { return isDown(side, frame) != 0; }))
            contacts.push_back({side, run.first / fps, run.last / fps});
    }
    return animation::tidied(std::move(contacts));
}

/// A Body from one file, whatever its arrays are called.
class BodyReader
{
public:
    BodyReader(const Source &source, const ReadOptions &options, Warnings &warnings)
        : m_path(source.path), m_rate(options.sourceFps), m_warnings(warnings)
    {
        if (source.bytes.startsWith('\x80'))
            throw Failure(adviceOnPickle(m_path));
        if (source.bytes.startsWith(npyMagic)) {
            body = fromPositions(checked(NdArray::parse(source.bytes), {}), {});
            return;
        }
        const Archive &archive = m_archive.emplace(source.bytes);
        if (const std::optional<NdArray> rate =
                m_rate ? std::nullopt : find({"mocap_framerate", "mocap_frame_rate", "frameRate", "fps"})) {
            if (rate->numbers.size() != 1 || !validFps.contains(rate->numbers[0]))
                fail(QString("must be one number from %1 to %2").arg(validFps.min).arg(validFps.max));
            m_rate = rate->numbers[0];
        }
        const QStringList names = archive.names();
        if (names.contains("rotations") && names.contains("parents") && names.contains("offsets"))
            body = fromOwnArrays();
        else if (const std::optional<NdArray> poses =
                     find({"poses", "pose", "smpl_poses", "fullpose", "bodyPose", "pose_body", "body_pose"}))
            body = fromPoses(*poses);
        else if (const std::optional<NdArray> positions = find({"positions", "joints", "motion", "arr_0"}))
            body = fromPositions(*positions, m_name);
        else if (std::ranges::any_of(names, [](const QString &name) { return name.endsWith(u".pkl"); }))
            throw Failure(adviceOnPickle(m_path));
        else
            throw Failure({QString(R"(it has no array called "poses", "pose_body" or "positions", but only: %1)")
                               .arg(names.mid(0, 12).join(", ").left(300))});
    }

    Body body;
    bool isRateAssumed = false;
    /// Marey wrote it.
    bool isOwn = false;
    /// Those that a user set in Marey.
    animation::Contacts contacts;

private:
    /// Of the array that was found last.
    [[noreturn]] void fail(const QString &cause) const { throw Failure({.cause = cause, .place = m_name}); }
    void note(const QString &cause) { m_warnings.push_back({.cause = cause, .isNote = true}); }

    NdArray checked(NdArray array, const QString &name)
    {
        m_name = name;
        if (array.isPickled)
            fail(adviceOnPickle(m_path).cause);
        // A batch of one.
        while (array.shape.size() > 2 && array.shape[0] == 1 && (array.shape.size() > 3 || array.shape[2] != 3))
            array.shape.erase(array.shape.begin());
        const auto isBad = [](double number) { return !(std::abs(number) < 1e12); };
        if (const auto bad = std::ranges::find_if(array.numbers, isBad); bad != array.numbers.end())
            fail(QString("frame %1 holds what is no number, or is out of all range")
                     .arg((bad - array.numbers.begin()) / std::max<qsizetype>(array.width(), 1)));
        if (!array.shape.empty() && array.shape[0] >= maxFrames)
            fail(tooMany(maxFrames, "frames"));
        return array;
    }

    std::optional<NdArray> find(const QStringList &names)
    {
        const QString name = m_archive->firstOf(names);
        return name.isEmpty() ? std::nullopt : std::optional(checked(m_archive->array(name), name));
    }

    /// With a column for each frame, and none if it is absent.
    Eigen::MatrixXd columns(const QStringList &names, qsizetype width, qsizetype frames)
    {
        const std::optional<NdArray> array = find(names);
        if (!array || array->numbers.empty())
            return {};
        if (std::ssize(array->numbers) != width * frames)
            fail(QString("has the shape %1, but %2 frames need %3 numbers each")
                     .arg(array->shapeText())
                     .arg(frames)
                     .arg(width));
        return Eigen::Map<const Eigen::MatrixXd>(array->numbers.data(), width, frames);
    }

    double rateOr(double usual)
    {
        isRateAssumed = !m_rate;
        return m_rate.value_or(usual);
    }

    Body fromPositions(NdArray array, const QString &name)
    {
        const auto isBody = [](qsizetype joints) { return joints == smplJoints || joints == smplJointsWithPalms; };
        std::vector<qsizetype> &shape = array.shape;
        // The Motion Diffusion Model keeps its samples as (samples, joints, 3, frames).
        const bool hasTimeLast =
            name == u"motion" && shape.size() >= 3 && shape.end()[-2] == 3 && isBody(shape.end()[-3]);
        const bool areFeatures = shape.size() == 2 && shape[1] == 263;
        if (array.numbers.empty() ||
            !(hasTimeLast || areFeatures || (shape.size() == 3 && isBody(shape[1]) && shape[2] == 3)))
            fail(QString("an array of the shape %1 is no motion; %2").arg(array.shapeText(), shapesRead));
        const qsizetype frames = hasTimeLast ? shape.back() : shape[0];
        const qsizetype joints = hasTimeLast ? shape.end()[-3] : shape[1];
        if (frames >= maxFrames)
            fail(tooMany(maxFrames, "frames"));
        if (hasTimeLast && std::ssize(array.numbers) > 3 * joints * frames)
            note("only the first of its samples is read");
        std::vector<Positions> poses =
            areFeatures ? positionsOfFeatures(Eigen::Map<const Eigen::MatrixXd>(array.numbers.data(), shape[1], frames))
                        : std::vector(frames, Positions(joints));
        for (qsizetype at = 0; !areFeatures && at < 3 * joints * frames; ++at) {
            const qsizetype frame = at / (3 * joints);
            const qsizetype within = at % (3 * joints);
            poses[frame][within / 3][within % 3] = array.numbers[hasTimeLast ? within * frames + frame : at];
        }
        Body made = fitToPositions(poses, rateOr(20));
        warnOfLooseBones(made, poses, areFeatures);
        return made;
    }

    void warnOfLooseBones(const Body &made, const std::vector<Positions> &poses, bool areFeatures)
    {
        double error = 0;
        double length = 0;
        for (const Positions &pose : poses) {
            for (std::size_t joint = 1; joint < pose.size(); ++joint) {
                length += made.joints[joint].offset.norm();
                error +=
                    std::abs((pose[joint] - pose[made.joints[joint].parent]).norm() - made.joints[joint].offset.norm());
            }
        }
        if (error > 0.15 * length)
            addWarning(
                m_warnings,
                {QString("its bones change their lengths by %1%, so ")
                     .arg(qRound(std::min(100 * error / length, 1e6))) +
                 (areFeatures
                      ? "the features may still be normalised; multiply them by the data set's Std and add its Mean"
                      : "the joints may not be in SMPL's order")});
    }

    /// The root's and the body's rotation vectors, and then any for the palms or the fingers.
    Eigen::MatrixXd wholePoses(const NdArray &poses, bool &hasFace)
    {
        constexpr int withFace = smplJointsWithFingers + 3;
        const qsizetype frames = poses.shape.empty() ? 0 : poses.shape[0];
        const qsizetype joints = poses.width() / 3;
        const bool lacksRoot = joints == smplJoints - 1 || joints == smplJointsWithPalms - 1;
        if (poses.width() % 3 != 0 || !(lacksRoot || joints == smplJoints || joints == smplJointsWithPalms ||
                                        joints == smplJointsWithFingers || joints == withFace))
            fail(QString("has the shape %1; Marey reads (frames, 72) for SMPL, (frames, 156) for SMPL-H, (frames, 165) "
                         "for SMPL-X, and (frames, 66) or (frames, 63) for the body alone")
                     .arg(poses.shapeText()));
        Eigen::MatrixXd whole = Eigen::Map<const Eigen::MatrixXd>(poses.numbers.data(), poses.width(), frames);
        const auto join = [&](const Eigen::MatrixXd &first, const Eigen::MatrixXd &second) {
            whole = (Eigen::MatrixXd(first.rows() + second.rows(), frames) << first, second).finished();
        };
        const auto orZero = [&](const Eigen::MatrixXd &given, int rows) {
            return given.size() > 0 ? given : Eigen::MatrixXd::Zero(rows, frames).eval();
        };
        if (lacksRoot)
            join(orZero(columns({"root_orient", "global_orient"}, 3, frames), 3), whole);
        hasFace = joints == withFace || !m_archive->firstOf({"pose_jaw", "jaw_pose", "headPose"}).isEmpty();
        if (joints == withFace)
            join(whole.topRows(3 * smplJoints), whole.bottomRows(90));
        if (whole.rows() > 3L * smplJoints)
            return whole;
        // Hands that are given as a few principal components would need the body model.
        const auto hand = [&](const QStringList &names, qsizetype width) {
            const std::optional<NdArray> array = find(names);
            if (array && array->width() != width && !array->numbers.empty())
                addWarning(m_warnings,
                           {.cause = QString("its fingers are left out: it has %1 numbers a frame, and not %2")
                                         .arg(array->width())
                                         .arg(width),
                            .place = m_name});
            return array && array->width() == width ? columns(names, width, frames) : Eigen::MatrixXd();
        };
        const Eigen::MatrixXd left = hand({"leftHandPose", "left_hand_pose"}, 45);
        const Eigen::MatrixXd right = hand({"rightHandPose", "right_hand_pose"}, 45);
        if (const Eigen::MatrixXd both = hand({"pose_hand"}, 90); both.size() > 0) {
            join(whole, both);
        } else if (left.size() + right.size() > 0) {
            join(whole, orZero(left, 45));
            join(whole, orZero(right, 45));
        }
        return whole;
    }

    Body fromPoses(const NdArray &poses)
    {
        bool hasFace = false;
        Eigen::MatrixXd whole = wholePoses(poses, hasFace);
        const auto frames = static_cast<int>(whole.cols());
        // A .smpl counts SMPL as 0 and SMPL-H as 1, and later models lie as SMPL-X does.
        const Eigen::MatrixXd version = columns({"smplVersion"}, 1, 1);
        hasFace = hasFace || (version.size() > 0 && version(0) >= 2);
        Eigen::MatrixXd travel = columns({"trans", "transl", "smpl_trans", "bodyTranslation", "Th"}, 3, frames);
        if (travel.size() == 0)
            note("it has no translation, so the body stays at the origin");
        // AIST++ scales its translations, and EasyMocap keeps the root's rotation apart.
        if (const Eigen::MatrixXd scaling = columns({"smpl_scaling"}, 1, 1); scaling.size() > 0 && scaling(0) > 1e-6)
            travel /= scaling(0);
        if (const Eigen::MatrixXd root = columns({"Rh"}, 3, frames); root.size() > 0)
            whole.topRows(3) = root;
        // The translation moves the model's origin, which lies above the pelvis.
        const Vector3 pelvis = hasFace ? Vector3(0.003, -0.351, 0.012) : Vector3(-0.002, -0.223, 0.028);
        note("the body's shape is not read; the skeleton has the proportions of one typical body");
        Body made{smplSkeleton(static_cast<int>(whole.rows() / 3))};
        made.motion.fps = rateOr(30);
        made.motion.frameCount = frames;
        made.motion.translations.resize(made.joints.size());
        made.motion.translations[0] = {frames, pelvis};
        made.motion.rotations.assign(made.joints.size(), {frames, kinematics::Quaternion::Identity()});
        for (int frame = 0; frame < frames; ++frame) {
            if (travel.size() > 0)
                made.motion.translations[0].set(frame, pelvis + travel.col(frame));
            for (Eigen::Index joint = 0; joint < std::ssize(made.joints); ++joint)
                made.motion.rotations[joint].set(frame,
                                                 animation::fromRotationVector(whole.col(frame).segment<3>(3 * joint)));
        }
        return made;
    }

    Body fromOwnArrays()
    {
        const NdArray rotations = *find({"rotations"});
        if (rotations.shape.size() != 3 || rotations.shape[2] != 4 || rotations.numbers.empty() ||
            rotations.shape[1] >= maxNodes)
            fail(QString("has the shape %1, and not (frames, joints, 4)").arg(rotations.shapeText()));
        const auto frames = static_cast<int>(rotations.shape[0]);
        const auto count = static_cast<int>(rotations.shape[1]);
        const Eigen::MatrixXd positions = columns({"positions"}, 3L * count, frames);
        const Eigen::MatrixXd offsets = columns({"offsets"}, 3, count);
        const QStringList names = find({"names"}).value_or(NdArray()).texts;
        const Eigen::MatrixXd parents = columns({"parents"}, 1, count);
        if (positions.size() == 0 || offsets.size() == 0 || parents.size() == 0)
            throw Failure({R"(its "rotations" need "positions", "offsets" and "parents")"});
        isOwn = true;
        Body made;
        made.motion.fps = rateOr(30);
        made.motion.frameCount = frames;
        std::vector<std::vector<kinematics::Quaternion>> turns(count);
        for (int joint = 0; joint < count; ++joint) {
            if (parents(joint) >= joint)
                fail(QString("joint %1 does not come after its parent").arg(joint));
            const int parent = static_cast<int>(std::max(parents(joint), -1.0));
            made.joints.push_back(
                {names.value(joint).trimmed().isEmpty() ? QString("joint %1").arg(joint) : names[joint], parent,
                 offsets.col(joint)});
            auto &ownTurns = made.motion.rotations.emplace_back(frames, kinematics::Quaternion::Identity());
            auto &places = made.motion.translations.emplace_back(frames, Vector3(offsets.col(joint)));
            for (int frame = 0; frame < frames; ++frame) {
                const kinematics::Quaternion own(&rotations.numbers[4 * (qsizetype{frame} * count + joint)]);
                ownTurns.set(frame, own.norm() > 1e-6 ? own.normalized() : kinematics::Quaternion::Identity());
                turns[joint].push_back(parent < 0 ? ownTurns[frame] : turns[parent][frame] * ownTurns[frame]);
                const auto at = [&](Eigen::Index index) -> Vector3 {
                    return positions.col(frame).segment<3>(3 * index);
                };
                const Vector3 place =
                    parent < 0 ? at(joint) : turns[parent][frame].conjugate() * Vector3(at(joint) - at(parent));
                if ((place - offsets.col(joint)).norm() > 1e-6 * (10 + at(joint).norm()))
                    places.set(frame, place);
            }
        }
        if (const Eigen::MatrixXd areSet = columns({"contacts_set"}, 1, 1); areSet.any())
            contacts = contactsFrom(columns({"contacts"}, 2, frames), made.motion.fps);
        return made;
    }

    QString m_path;
    std::optional<double> m_rate;
    Warnings &m_warnings;
    std::optional<Archive> m_archive;
    QString m_name;
};

/// A skeleton and columns of angles, depth first, which is what a BVH holds too.
bvh::Take takeOf(const Body &body)
{
    std::map<int, std::vector<int>> children;
    for (int joint = static_cast<int>(body.joints.size()) - 1; joint >= 0; --joint)
        children[body.joints[joint].parent].push_back(joint);
    bvh::Take take{.motion = {.frameCount = body.motion.frameCount, .fps = body.motion.fps}};
    std::vector<int> places(body.joints.size());
    for (std::vector<int> waiting = children[animation::noBone]; !waiting.empty();) {
        const int joint = waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), children[joint].begin(), children[joint].end());
        const auto &[name, parent, offset] = body.joints[joint];
        places[joint] = static_cast<int>(take.joints.size());
        bvh::Joint &own = take.joints.emplace_back(bvh::Joint{.name = name,
                                                              .parent = parent < 0 ? parent : places[parent],
                                                              .offset = kinematics::toValue(offset),
                                                              .channels = std::vector<bvh::Channel>(),
                                                              .firstColumn = take.motion.columnCount});
        const auto addColumns = [&](bvh::Channel::Kind kind, const auto &values, std::array<int, 3> axes) {
            for (const int axis : axes) {
                own.channels->push_back({kind, axis});
                std::vector<double> &column = take.motion.columns.emplace_back(body.motion.frameCount);
                for (int frame = 0; frame < body.motion.frameCount; ++frame)
                    column[frame] = values[frame][axis];
                ++take.motion.columnCount;
            }
        };
        if (const animation::Series<Vector3> &moves = body.motion.translations[joint];
            parent < 0 || moves.stored().size() > 1)
            addColumns(bvh::Channel::Position, moves, {0, 1, 2});
        // An elbow bends about Y, and so that must not be the middle turn, which locks at a right angle.
        const kinematics::RotationOrder order = kinematics::RotationOrder::fromName(u"xzy");
        addColumns(bvh::Channel::Rotation, baking::continuousAngles(body.motion.rotations[joint], order), {1, 2, 0});
        if (children[joint].empty())
            own.endSite =
                kinematics::toValue(offset.norm() * (name == u"head"           ? Vector3(0, 1.8, 0)
                                                     : name.endsWith(u"_foot") ? Vector3(0, -0.1, 0.45)
                                                                               : Vector3(0.5 * offset.normalized())));
    }
    return take;
}

} // namespace

Diagnostic adviceOnPickle(const QString &path)
{
    const QFileInfo file(path);
    const QString suffix = file.suffix().toLower();
    const auto literal = [](QString text) { return '"' + text.replace('\\', "\\\\").replace('"', "\\\"") + '"'; };
    const QString name = literal(file.fileName());
    const QString load = suffix == u"npy" ? "import numpy; d = numpy.load(" + name + ", allow_pickle=True).tolist()"
                         : suffix == u"pt" || suffix == u"pth"
                             ? "import numpy, torch; d = torch.load(" + name + ", map_location=\"cpu\")"
                         : suffix == u"npz"
                             ? "import numpy; d = {k: v.tolist() for k, v in numpy.load(" + name +
                                   ", allow_pickle=True).items()}; d = d.get(\"arr_0\", d)"
                             : "import numpy, pickle; d = pickle.load(open(" + name + ", \"rb\"), encoding=\"latin1\")";
    return {"this is a Python pickle, which can run any code, so Marey never loads one. If you trust it, save it as an "
            ".npz with these two lines of Python: `" +
                load + "` and `numpy.savez(" +
                literal(file.completeBaseName() + (suffix == u"npz" ? "_plain.npz" : ".npz")) +
                ", **(d if isinstance(d, dict) else {\"positions\": numpy.array(d, float)}))`",
            path};
}

Result<scene::Scene> read(const Source &source, const scene::Catalog & /*catalog*/, const ReadOptions &options,
                          Progress & /*progress*/)
{
    return catching<scene::Scene>([&](Warnings &warnings) {
        const BodyReader reader(source, options, warnings);
        const scene::Scene scene =
            bvh::toScene(takeOf(reader.body), QFileInfo(source.path).completeBaseName(), options);
        scene::Clip clip = *scene.clips().front();
        clip.fpsAssumed = reader.isRateAssumed;
        clip.contacts = reader.contacts;
        scene::Node character = scene.node(0);
        if (reader.isOwn)
            character.values["source"] = QString("npz");
        return scene.withClip(std::move(clip)).withNode(std::move(character));
    });
}

} // namespace marey::io::numpy
