#pragma once

#include <armlab/figure/Model.h>

#include <span>

// How a figure is shown, and the room that it takes. `poses` are from linkPoses.
namespace simwright::armlab {

/// A body that rides on a link: its pose is `poses[link] * offset`.
struct LinkBody {
    BodyId body = BodyId::None;
    LinkIndex link = noLink;
    Pose offset;
};

/// One of several copies of a figure.
struct Copy {
    /// Such as its solver's id. It goes before the names of its bodies.
    QString name;
    /// Empty: the figure's own colours.
    std::optional<Color> tint;
    QString layer = QStringLiteral("figure");
};

/// Adds driven bodies of the category "link". A figure of very many links gets none: see figureMarks.
std::vector<LinkBody> addFigureBodies(WorldContext& context, const Model& model, std::span<const Pose> poses,
                                      const Copy& copy = {});

/// By link, in its frame: its collision solids, or else what is shown of it.
std::vector<std::vector<LinkSolid>> collisionSolids(const Model& model);

/// For World::draw, once for each copy: a figure of very many links as lines. Empty for any other.
Shapes figureMarks(const Model& model, std::span<const Pose> poses, const Copy& copy = {});
/// For World::draw, for one copy: the joints' limits and names, and marks on the root and the effectors.
Shapes jointMarks(const Model& model, std::span<const Pose> poses, const Root& root,
                  std::span<const LinkIndex> effectors);

} // namespace simwright::armlab
