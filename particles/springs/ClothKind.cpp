#include "particles/springs/ClothKind.h"

#include "particles/Guides.h"
#include "particles/springs/Cloth.h"

namespace marey::particles {

using namespace plugin;

namespace {

constexpr int mostAlongAnEdge = 128;

ParticleSystem::Start startCloth(SimulationHost &host)
{
    const double columns = std::get<double>(host.stillValue(host.system(), "columns"));
    const double rows = std::get<double>(host.stillValue(host.system(), "rows"));
    for (const double count : {columns, rows}) {
        if (!(count >= 2 && count <= mostAlongAnEdge))
            return {nullptr, QStringLiteral("a cloth has from 2 to %1 columns and rows, not %2")
                                 .arg(mostAlongAnEdge)
                                 .arg(count, 0, 'g', 15)};
    }
    return {std::make_unique<Cloth>(host, static_cast<int>(columns), static_cast<int>(rows)), {}};
}

/// The outline that it starts with, and rings where its node holds it.
void drawClothGuides(const NodeView &node, Picture &picture)
{
    const Affine<double> axes = unscaled(toAffine(node.matrix()));
    const Vec2 size = std::get<Vec2>(node.value("size"));
    const auto at = [&](double x, double y) { return axes.point(Vec3d{x * size[0], y * size[1], 0}); };
    for (const double side : {0.0, 1.0}) {
        guideLine(picture, at(side, 0), at(side, 1));
        guideLine(picture, at(0, side), at(1, side));
    }
    const Weave coarse(5, 5);
    const double ring = 0.025 * root(size[0] * size[1]);
    for (const std::uint32_t mass : coarse.held(std::get<QString>(node.value("pin"))))
        guideEllipse(picture, at(coarse.place(mass).x, coarse.place(mass).y), axes.x * ring, axes.y * ring);
}

PropertySpec resolutionRow(const QString &key, const QString &label, double count, const QString &edge)
{
    return {.key = key,
            .label = label,
            .type = PropertyType::Integer,
            .defaultValue = count,
            .valid = {2, mostAlongAnEdge},
            .slider = Interval{2, 48},
            .animatable = false,
            .help = QStringLiteral("The masses along its %1. More make finer folds, and take longer.").arg(edge)};
}

std::vector<PropertySpec> pinRows()
{
    const QString help = "A node that holds this corner.";
    return {
        {.key = "pin",
         .label = "Held by",
         .type = PropertyType::Choice,
         .defaultValue = pinChoices().first(),
         .choices = pinChoices(),
         .help = "The part that moves with the cloth's own node."},
        pinRow(Cloth::cornerKeys[2], "Top left", help),
        pinRow(Cloth::cornerKeys[3], "Top right", help),
        pinRow(Cloth::cornerKeys[0], "Bottom left", help),
        pinRow(Cloth::cornerKeys[1], "Bottom right", help),
    };
}

} // namespace

Kind clothKind()
{
    constexpr auto logarithmic = SliderScale::Logarithmic;
    const std::vector<PropertySpec> shape{
        {.key = "size",
         .label = "Size",
         .type = PropertyType::Vector2,
         .defaultValue = Vec2{1.5, 1},
         .unit = "m",
         .valid = {1e-3, 1e4},
         .uniform = true,
         .help = "Along the node's X and Y, from its bottom left corner at the node."},
        resolutionRow("columns", "Columns", 31, "width"),
        resolutionRow("rows", "Rows", 21, "height"),
    };
    const std::vector<PropertySpec> springs{
        {.key = "density",
         .label = "Weight",
         .defaultValue = 0.15,
         .unit = "kg/m²",
         .valid = {1e-4, 1e4},
         .slider = Interval{0.02, 5},
         .sliderScale = logarithmic,
         .help = "Silk is about 0.05, a flag 0.15 and canvas 0.5."},
        stiffnessRow(1000, "The pull on the edge of a square piece that would make it a metre longer."),
        {.key = "shear",
         .label = "Shear",
         .defaultValue = 5.0,
         .unit = "N/m",
         .valid = {0, 1e12},
         .slider = Interval{0.1, 1e4},
         .sliderScale = logarithmic,
         .help = "The stiffness of each diagonal spring. Less drapes more closely."},
        {.key = "bend",
         .label = "Bend",
         .defaultValue = 2.0,
         .unit = "N/m",
         .valid = {0, 1e12},
         .slider = Interval{0.01, 1e4},
         .sliderScale = logarithmic,
         .help = "The stiffness of each spring that opens a fold. More makes wider folds."},
        dampingRow(),
    };
    const std::vector<PropertySpec> air{
        {.key = "airCatch",
         .label = "Air catch",
         .defaultValue = 1.2,
         .valid = {0, 1e3},
         .slider = Interval{0, 3},
         .help = "The drag coefficient for air that meets it face on."},
        {.key = "flutter",
         .label = "Flutter",
         .defaultValue = 0.3,
         .valid = {0, 10},
         .slider = zeroToOne,
         .help = "The strength of the eddies that make it wave, as a share of the wind's speed."},
    };
    return {{"cloth", "Cloth", "cloth", SimulationKind::Role::System,
             joined({simulated("Cloth", shape), simulated("Pins", pinRows()), simulated("Springs", springs),
                     simulated("Air", air),
                     surroundingRows(0.02, "At 1, force nodes move the air round the cloth at 2 m/s for each newton."),
                     netLookRows({0.84, 0.25, 0.22})})},
            startCloth,
            drawClothGuides};
}

} // namespace marey::particles
