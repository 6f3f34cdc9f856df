#pragma once

#include <simwright/Services.h>
#include <simwright/World.h>
#include <simwright/armlab/Figure.h>

// The figure that a scenario describes: drawn, a chain by numbers, a URDF file or a D-H table.
namespace simwright::armlab {

enum class Source { Drawn, Chain, Urdf, DhTable };

struct Model {
    /// With nothing drawn yet it has link 0 alone.
    Figure figure;
    Source source = Source::Drawn;
    /// Where link 0 starts, in the world.
    Pose base;
    /// The links that may be the effector when none is named.
    std::vector<LinkIndex> ends;
    /// The longest way from link 0 to an end, in metres. Never 0: size marks by it.
    double size = 1;
    /// The radius of a link that is drawn as a stick.
    double stickRadius = 0.02;
    /// Links without visuals are drawn as sticks. Otherwise they are bare frames.
    bool hasSticks = true;
};

/// The world's keys "figure", "base" and "tip".
Schema figureProperties();
/// The object type "joint", of which a drawn figure is made.
ItemType jointType();

/// `world` is the world's settings. Throws InputError, and warns through `services`.
Model readModel(const Settings& world, Services& services);

/// What stays put: a link, or a joint, which holds whichever of its two links is away from the effector.
struct Root {
    LinkIndex index = 0;
    bool isJoint = false;

    /// The root for chainBetween.
    LinkIndex linkFor(const Figure& figure, LinkIndex effector) const;
};

/// From the name of a link or a joint at `key`, as "base" in the world or in a command. Empty is link 0.
/// Throws InputError.
Root readRoot(const Model& model, const Settings& settings, const QString& key);
/// From names parted by commas, as "tip". Empty is every end but the root. The result is empty only if
/// there is no other end. Throws InputError.
std::vector<LinkIndex> readEffectors(const Model& model, const Root& root, const Settings& settings,
                                     const QString& key);

/// The end that most looks like a hand: the one behind the most hinges and balls, and the fewest slides.
LinkIndex likeliestTip(const Figure& figure);

/// The name by which users know a link: for a drawn figure, the id of the joint at which it lies.
QString placeName(const Model& model, LinkIndex link);
/// For Body::item and Shape::item.
QString itemOf(const Model& model, LinkIndex link);

} // namespace simwright::armlab
