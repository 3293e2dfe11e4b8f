#include "particles/flock/FlockKind.h"

#include "particles/Guides.h"
#include "particles/Properties.h"
#include "particles/flock/BoidLook.h"
#include "particles/flock/Flock.h"

namespace marey::particles {

using namespace plugin;

namespace {

constexpr int mostBoids = 1'000'000;

ParticleSystem::Start startFlock(SimulationHost &host)
{
    const double count = std::get<double>(host.stillValue(host.system(), "count"));
    if (!(count >= 1 && count <= mostBoids))
        return {nullptr,
                QStringLiteral("a flock has from 1 to %1 boids, not %2").arg(mostBoids).arg(count, 0, 'g', 15)};
    return {std::make_unique<Flock>(host, static_cast<int>(count)), {}};
}

/// The ball that they start in, and a ring at their range.
void drawFlockGuides(const NodeView &node, Picture &picture)
{
    const Vec3d centre = toAffine(node.matrix()).origin;
    const double radius = numberOf(node, "startRadius");
    guideEllipse(picture, centre, {radius, 0, 0}, {0, radius, 0});
    guideEllipse(picture, centre, {0, radius, 0}, {0, 0, radius});
    guideEllipse(picture, centre, {0, 0, radius}, {radius, 0, 0});
    if (const double range = numberOf(node, "range"); std::get<QString>(node.value("goal")).isEmpty())
        guideEllipse(picture, centre, {0, 0, range}, {range, 0, 0});
}

PropertySpec weightRow(const QString &key, const QString &label, double value, const QString &help)
{
    return {
        .key = key, .label = label, .defaultValue = value, .valid = {0, 1e3}, .slider = Interval{0, 4}, .help = help};
}

PropertySpec distanceRow(const QString &key, const QString &label, double value, Interval slider, const QString &help)
{
    return {.key = key,
            .label = label,
            .defaultValue = value,
            .unit = "m",
            .valid = {1e-3, 1e5},
            .slider = slider,
            .sliderScale = SliderScale::Logarithmic,
            .help = help};
}

PropertySpec speedRow(const QString &key, const QString &label, double value, const QString &help)
{
    return {.key = key,
            .label = label,
            .defaultValue = value,
            .unit = "m/s",
            .valid = {0, 1e4},
            .slider = Interval{0, 20},
            .help = help};
}

} // namespace

Kind flockKind()
{
    const std::vector<PropertySpec> flock{
        {.key = "count",
         .label = "Count",
         .type = PropertyType::Integer,
         .defaultValue = 150.0,
         .valid = {1, mostBoids},
         .slider = Interval{1, 10'000},
         .sliderScale = SliderScale::Logarithmic,
         .animatable = false,
         .help = "The number of boids."},
        distanceRow("size", "Size", 0.14, {0.02, 2},
                    "A boid's length. Its middle stays half of this from every collider."),
        {.key = "startRadius",
         .label = "Start radius",
         .defaultValue = 1.2,
         .unit = "m",
         .valid = {0, 1e5},
         .slider = Interval{0, 20},
         .animatable = false,
         .help = "They start within this distance of the node."},
        seedRow(),
    };
    const std::vector<PropertySpec> rules{
        weightRow("separation", "Separation", 1, "The urge to keep clear of boids that are nearer than the spacing."),
        weightRow("alignment", "Alignment", 1, "The urge to fly as the boids in sight do."),
        weightRow("cohesion", "Cohesion", 1, "The urge to be amid the boids in sight."),
        weightRow("wander", "Wander", 0.3, "Each boid's own whims."),
        distanceRow("spacing", "Spacing", 0.4, {0.05, 5}, "The room that a boid wants."),
        distanceRow("sight", "Sight", 1, {0.1, 20}, "How far away a boid sees others."),
    };
    const std::vector<PropertySpec> flight{
        speedRow("minSpeed", "Least speed", 1, "At zero, they can hover."),
        speedRow("maxSpeed", "Top speed", 3, "It wins if the least speed is higher."),
        {.key = "agility",
         .label = "Agility",
         .defaultValue = 10.0,
         .unit = "m/s²",
         .valid = {0, 1e6},
         .slider = Interval{1, 100},
         .sliderScale = SliderScale::Logarithmic,
         .help = "The hardest that a boid can turn, speed up or brake."},
        weightRow("levelling", "Levelling", 0.7, "The urge neither to climb nor to dive."),
        weightRow("forceResponse", "Force nodes", 1,
                  "At 1, force nodes accelerate a boid as they would a particle of one kilogram."),
    };
    const std::vector<PropertySpec> course{
        {.key = "goal",
         .label = "Goal",
         .type = PropertyType::Reference,
         .defaultValue = QString(),
         .help = "The node that they fly to."},
        weightRow("goalWeight", "Goal pull", 1, "The urge to reach the goal."),
        distanceRow("range", "Range", 2, {0.5, 100},
                    "With no goal, they turn back when they are this far from their node."),
        {.key = "avoidDistance",
         .label = "Avoid within",
         .defaultValue = 1.0,
         .unit = "m",
         .valid = {0, 1e5},
         .slider = Interval{0, 10},
         .help = "How near a collider is when they start to turn away."},
    };
    const std::vector<PropertySpec> look{
        {.key = "shape",
         .label = "Shape",
         .type = PropertyType::Choice,
         .defaultValue = boidShapes().first(),
         .choices = boidShapes(),
         .help = "What each is drawn as."},
        {.key = "color",
         .label = "Colour",
         .type = PropertyType::Color,
         .defaultValue = Vec3{0.93, 0.95, 1},
         .valid = zeroToOne},
    };
    return {{"boids", "Boids", "boids", SimulationKind::Role::System,
             joined({simulated("Flock", flock), simulated("Rules", rules), simulated("Flight", flight),
                     simulated("Course", course), drawn("Look", look)})},
            startFlock,
            drawFlockGuides};
}

} // namespace marey::particles
