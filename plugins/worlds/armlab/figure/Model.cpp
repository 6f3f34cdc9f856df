#include "Model.h"

#include "DhFile.h"
#include "Drawn.h"
#include "Meshes.h"

#include <armlab/kinematics/Kinematics.h>

#include <algorithm>

namespace simwright::armlab {
namespace {

bool isMadeOfPoints(const Model& model)
{
    return model.source == Source::Drawn || model.source == Source::Chain;
}

bool keepsToPlane(const Link& link)
{
    const Joint& joint = link.joint;
    const bool movesInPlane = joint.type == JointType::Fixed ||
                              (joint.type == JointType::Hinge && joint.axis == Vec3{0, 0, 1}) ||
                              (joint.type == JointType::Slide && joint.axis.z == 0);
    return movesInPlane && joint.origin.position.z == 0 && joint.origin.rotation.x == 0 &&
           joint.origin.rotation.y == 0;
}

Model modelOf(Figure figure, Source source, const Settings& settings)
{
    figure.isPlanar = std::ranges::all_of(figure.links, keepsToPlane);
    std::vector<LinkIndex> ends = endsOf(figure);
    return {std::move(figure), source, settings.pose(), std::move(ends)};
}

Model urdfModel(const Settings& settings, Services& services)
{
    const QString file = settings.text("file");
    if (file.isEmpty())
        throw InputError(settings.problem("file", "choose a URDF file"));
    Urdf urdf = readUrdf(file);
    for (const Problem& warning : urdf.warnings)
        services.warn(warning);
    const bool isWhole = addMeshes(urdf, file, settings.text("package_folder"), services);
    Model model = modelOf(std::move(urdf.figure), Source::Urdf, settings);
    model.hasSticks = !isWhole || std::ranges::all_of(model.figure.links,
                                                      [](const Link& link) { return link.visuals.empty(); });
    return model;
}

Model dhModel(const Settings& settings, Services& services)
{
    const DhConvention convention =
        settings.text("convention") == "modified" ? DhConvention::Modified : DhConvention::Standard;
    const QString file = settings.text("dh_file");
    const DhFile table = file.isEmpty() ? DhFile{readDhRows(settings.list("dh_rows"))} : readDhFile(file);
    if (table.convention == DhConvention::Modified && convention == DhConvention::Standard)
        services.warn(settings.problem("convention", "the file's header has i-1, as a modified table does"));
    return modelOf(dhFigure(table.rows, convention), Source::DhTable, settings);
}

void measure(Model& model, double thickness)
{
    const std::vector<Link>& links = model.figure.links;
    std::vector<double> reach(links.size());
    std::vector<double> lengths;
    for (LinkIndex link = 1; link < links.size(); ++link) {
        const double length = links[link].joint.origin.position.length();
        reach[link] = reach[links[link].parent] + length;
        if (length > 1e-9)
            lengths.push_back(length);
    }
    model.size = lengths.empty() ? 1 : std::ranges::max(reach);
    const auto middle = lengths.begin() + std::ssize(lengths) / 2;
    std::nth_element(lengths.begin(), middle, lengths.end());
    const double suited = std::min(model.size / 70, (lengths.empty() ? 1 : *middle) / 6);
    model.stickRadius = thickness > 0 ? thickness / 2 : suited;
}

[[noreturn]] void failToFind(const Model& model, const Settings& settings, const QString& key,
                             const QString& name)
{
    constexpr qsizetype mostListed = 12;
    QStringList similar;
    QStringList all;
    for (LinkIndex link = 0; link < std::min<LinkIndex>(model.figure.links.size(), 1000); ++link) {
        all.append(placeName(model, link));
        if (all.last().contains(name, Qt::CaseInsensitive))
            similar.append(all.last());
    }
    QStringList listed = similar.isEmpty() ? all : similar;
    listed.removeDuplicates();
    throw InputError(settings.problem(key, QStringLiteral("the figure has no link or joint '%1'. %2 %3%4")
                                               .arg(name, similar.isEmpty() ? "It has" : "Similar names are",
                                                    listed.mid(0, mostListed).join(", "),
                                                    listed.size() > mostListed ? " and more" : "")));
}

} // namespace

Model readModel(const Settings& world, Services& services)
{
    const Settings settings = world.group("figure");
    const QString source = settings.text("source");
    Model model;
    if (source == "urdf")
        model = urdfModel(settings, services);
    else if (source == "dh")
        model = dhModel(settings, services);
    else
        model = source == "chain" ? chainModel(world) : drawnModel(world);
    measure(model, settings.number("thickness_m"));
    return model;
}

LinkIndex Root::linkFor(const Figure& figure, LinkIndex effector) const
{
    return isJoint ? linkBehind(figure, index, effector) : index;
}

Root readRoot(const Model& model, const Settings& settings, const QString& key)
{
    const QString name = settings.text(key).trimmed();
    if (name.isEmpty())
        return {};
    const std::optional<LinkIndex> link = findLink(model.figure, name);
    const std::optional<LinkIndex> joint = findJoint(model.figure, name);
    if (joint && (!link || isMadeOfPoints(model)))
        return {*joint, true};
    if (!link)
        failToFind(model, settings, key, name);
    return {*link, false};
}

std::vector<LinkIndex> readEffectors(const Model& model, const Root& root, const Settings& settings,
                                     const QString& key)
{
    const auto isRoot = [&](LinkIndex link) {
        return isMadeOfPoints(model) ? placeName(model, link) == placeName(model, root.index)
                                     : link == root.linkFor(model.figure, link);
    };
    const QString text = settings.text(key).trimmed();
    // A link's own name may have a comma.
    const QStringList names =
        findLink(model.figure, text) ? QStringList{text} : text.split(',', Qt::SkipEmptyParts);
    std::vector<LinkIndex> effectors = names.isEmpty() ? model.ends : std::vector<LinkIndex>();
    for (const QString& entry : names) {
        const QString name = entry.trimmed();
        std::optional<LinkIndex> link = findLink(model.figure, name);
        if (!link && !(link = findJoint(model.figure, name)))
            failToFind(model, settings, key, name);
        effectors.push_back(*link);
    }
    std::erase_if(effectors, isRoot);
    if (effectors.empty() && !names.isEmpty())
        throw InputError(
            settings.problem(key, '\'' + text + "' is the root, so it cannot be the effector too"));
    return effectors;
}

LinkIndex likeliestTip(const Figure& figure)
{
    // Slides and geared joints are usually a gripper's fingers.
    std::vector<bool> isFinger(figure.links.size());
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        const Joint& joint = figure.links[link].joint;
        if (joint.mimic)
            isFinger[joint.mimic->leader] = true;
        if (joint.mimic || joint.type == JointType::Slide)
            isFinger[link] = true;
    }
    // On the way to each link: the other moving joints, the fingers negated, and the length.
    std::vector<std::tuple<int, int, double>> scores(figure.links.size());
    LinkIndex best = 0;
    for (LinkIndex link = 1; link < figure.links.size(); ++link) {
        const Joint& joint = figure.links[link].joint;
        auto& [turns, fingers, length] = scores[link] = scores[figure.links[link].parent];
        turns += !isFinger[link] && joint.type != JointType::Fixed ? 1 : 0;
        fingers -= isFinger[link] ? 1 : 0;
        length += joint.origin.position.length();
    }
    for (const LinkIndex end : endsOf(figure))
        best = best == 0 || scores[end] >= scores[best] ? end : best;
    return best;
}

QString placeName(const Model& model, LinkIndex link)
{
    const QString& name = model.figure.links[link].name;
    return isMadeOfPoints(model) ? name.section('.', 0, 0) : name;
}

QString itemOf(const Model& model, LinkIndex link)
{
    const QString name = placeName(model, link);
    return model.source == Source::Drawn ? "world.objects." + name : partOf("world", name);
}

} // namespace simwright::armlab
