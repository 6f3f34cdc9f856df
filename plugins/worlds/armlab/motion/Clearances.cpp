#include "Clearances.h"

#include <armlab/kinematics/Kinematics.h>

#include <algorithm>

namespace simwright::armlab {
namespace {

/// Links up to so many joints apart meet by design if they rest within this share of the figure's size.
constexpr int mostJointsInWrist = 3;
constexpr double closeAtRest = 0.03;

Pose frameOf(LinkIndex link, std::span<const Pose> poses)
{
    return link == noLink ? Pose{} : poses[link];
}

} // namespace

Clearances::Clearances(const Model& model, const Puppet& puppet, std::vector<BodyId> obstacles,
                       WorldContext& context)
    : model_(model), puppet_(puppet), context_(context), obstacleIds_(std::move(obstacles))
{
}

Clearances::Part Clearances::partOf(const Geometry& geometry, const Pose& pose, LinkIndex link, BodyId body)
{
    Vec3 centre;
    double radius = 0;
    if (const auto* box = std::get_if<Box>(&geometry)) {
        radius = box->size.length() / 2;
    } else if (const auto* cylinder = std::get_if<Cylinder>(&geometry)) {
        radius = std::hypot(cylinder->radius, cylinder->height / 2);
    } else if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        radius = sphere->radius;
    } else if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
        const std::vector<Vec3>& vertices = (*mesh)->vertices;
        for (const Vec3& vertex : vertices)
            centre = centre + vertex / static_cast<double>(vertices.size());
        for (const Vec3& vertex : vertices)
            radius = std::max(radius, (vertex - centre).length());
    }
    return {geometry, pose, link, body, pose * centre, radius};
}

void Clearances::gatherParts()
{
    if (!restPoses_.empty())
        return;
    restPoses_ = linkPoses(model_.figure, restPosture(model_.figure, model_.base));
    const std::vector<std::vector<LinkSolid>> solids = collisionSolids(model_);
    for (LinkIndex link = 0; link < solids.size(); ++link) {
        for (const LinkSolid& solid : solids[link])
            solids_.push_back(partOf(solid.geometry, solid.pose, link, BodyId::None));
    }
    const SceneQuery& scene = context_.scene();
    for (const LinkBody& body : puppet_.bodies())
        bodies_.push_back(partOf(scene.body(body.body).geometry, body.offset, body.link, body.body));
    for (const BodyId id : obstacleIds_)
        obstacles_.push_back(partOf(scene.body(id).geometry, scene.body(id).pose, noLink, id));
}

void Clearances::addIfNear(std::vector<Pair>& pairs, const Part& probe, const Part& other,
                           std::span<const Pose> poses, double margin)
{
    const Vec3 apart = frameOf(probe.link, poses) * probe.centre - frameOf(other.link, poses) * other.centre;
    if (const double bound = apart.length() - probe.radius - other.radius; bound < margin)
        pairs.push_back({&probe, &other, bound});
}

std::vector<Clearances::Pair> Clearances::obstaclePairs(const Chain& chain, std::span<const Pose> poses,
                                                        double margin)
{
    gatherParts();
    std::vector<Pair> pairs;
    for (const Part& solid : solids_) {
        for (const Part& obstacle : chain.carriedBy[solid.link] > 0 ? obstacles_ : std::span<Part>())
            addIfNear(pairs, solid, obstacle, poses, margin);
    }
    return pairs;
}

std::vector<Clearances::Pair> Clearances::selfPairs(const Chain& chain, std::span<const Pose> poses,
                                                    double margin)
{
    gatherParts();
    std::vector<Pair> pairs;
    for (const Part& body : bodies_) {
        for (const Part& solid : solids_) {
            if (chain.carriedBy[solid.link] > chain.carriedBy[body.link])
                addIfNear(pairs, solid, body, poses, margin);
        }
    }
    std::erase_if(pairs, [&](const Pair& pair) { return meetByDesign(pair.probe->link, pair.other->link); });
    return pairs;
}

std::vector<Clearances::Pair> Clearances::targetPairs(const Chain& chain, std::span<const Pose> poses,
                                                      const Vec3& target, double margin)
{
    gatherParts();
    target_ = partOf(Sphere{0}, {target}, noLink, BodyId::None);
    std::vector<Pair> pairs;
    for (const Part& body : bodies_) {
        if (chain.carriedBy[body.link] < chain.joints.size())
            addIfNear(pairs, target_, body, poses, margin);
    }
    // A link that the effector rests beside would always be the nearest.
    const Part tip = partOf(Sphere{0}, {}, chain.effector, BodyId::None);
    std::erase_if(pairs, [&](const Pair& pair) {
        return jointsBetween(chain.effector, pair.other->link) <= mostJointsInWrist &&
               measure({&tip, pair.other, 0}, restPoses_, closeAtRest * model_.size);
    });
    return pairs;
}

int Clearances::jointsBetween(LinkIndex a, LinkIndex b) const
{
    int count = 0;
    while (a != b && count <= mostJointsInWrist) {
        LinkIndex& later = a > b ? a : b;
        const Link& link = model_.figure.links[later];
        count += link.joint.type == JointType::Fixed ? 0 : 1;
        later = link.parent;
    }
    return count;
}

bool Clearances::meetByDesign(LinkIndex a, LinkIndex b)
{
    if (const int joints = jointsBetween(a, b); joints <= 1 || joints > mostJointsInWrist)
        return joints <= 1;
    const auto [entry, isNew] = meets_.try_emplace({a, b});
    if (isNew) {
        const double margin = std::min(closeAtRest * model_.size, 2 * model_.stickRadius);
        std::vector<Pair> pairs;
        for (const Part& body : bodies_) {
            for (const Part& solid : body.link == b ? solids_ : std::span<Part>()) {
                if (solid.link == a)
                    addIfNear(pairs, solid, body, restPoses_, margin);
            }
        }
        entry->second = narrowest(std::move(pairs), restPoses_, margin).has_value();
    }
    return entry->second;
}

std::optional<Gap> Clearances::measure(const Pair& pair, std::span<const Pose> poses, double margin)
{
    const Part& probe = *pair.probe;
    const Part& other = *pair.other;
    const SceneQuery& scene = context_.scene();
    // The scene has the body where it is now. The probe goes where it would be, as seen from that body.
    const Pose toScene = scene.motion(other.body).pose * (frameOf(other.link, poses) * other.pose).inverse();
    const std::vector<Contact> contacts =
        scene.near(probe.geometry, toScene * frameOf(probe.link, poses) * probe.pose, std::max(0.0, margin));
    const auto contact = std::ranges::find(contacts, other.body, &Contact::body);
    if (contact == contacts.end() || contact->distance > margin)
        return std::nullopt;
    const Vec3 point = toScene.inverse() * contact->point;
    const Vec3 normal = toScene.rotation.inverse() * contact->normal;
    if (probe.link == noLink)
        return Gap{contact->distance, other.link, point, -normal};
    return Gap{contact->distance, probe.link, point + normal * contact->distance, normal, other.link};
}

std::optional<Gap> Clearances::narrowest(std::vector<Pair> pairs, std::span<const Pose> poses, double range)
{
    std::ranges::stable_sort(pairs, {}, &Pair::bound);
    std::optional<Gap> best;
    for (const Pair& pair : pairs) {
        const double margin = best ? best->distance : range;
        if (pair.bound >= margin)
            break;
        if (const std::optional<Gap> gap = measure(pair, poses, margin))
            best = gap;
    }
    return best;
}

std::vector<Gap> Clearances::gaps(const Chain& chain, std::span<const Pose> poses, const Vec3& target,
                                  double margin)
{
    std::vector<Gap> found;
    for (const auto& pairs : {obstaclePairs(chain, poses, margin), selfPairs(chain, poses, margin),
                              targetPairs(chain, poses, target, margin)}) {
        for (const Pair& pair : pairs) {
            if (const std::optional<Gap> gap = measure(pair, poses, margin))
                found.push_back(*gap);
        }
    }
    return found;
}

Room Clearances::room(const Chain& chain, std::span<const Pose> poses, const Vec3& target, double range)
{
    return {narrowest(obstaclePairs(chain, poses, range), poses, range),
            narrowest(selfPairs(chain, poses, range), poses, range),
            narrowest(targetPairs(chain, poses, target, range), poses, range)};
}

bool Clearances::hitsObstacle(const Chain& chain, std::span<const Pose> poses)
{
    return !obstacleIds_.empty() && narrowest(obstaclePairs(chain, poses, 0), poses, 0);
}

} // namespace simwright::armlab
