#pragma once

#include "MeshBuilder.h"

#include <simwright/Scene.h>
#include <simwright/cardeck/Site.h>

namespace simwright::cardeck {

/// What a click on the ship selects.
inline const QString shipItem = QStringLiteral("world.ship");

/// The lines of a hull that holds a site's decks. The water is at z = 0.
class HullForm {
public:
    /// The site must have a ship.
    explicit HullForm(const Site& site);

    double centreY() const { return centreY_; }
    double halfBeam() const { return halfBeam_; }
    /// The height of the weather deck.
    double top() const { return top_; }
    /// Where the sides begin to close in.
    double shoulderX() const { return shoulderX_; }
    /// The bow ends in a narrow raked face, which holds its doors.
    double stemX(double z) const { return stemX_ + rake_ * z; }
    double stemHalfWidth() const { return stemHalfWidth_; }

    /// One side at a height, from the shoulder to the stem. `side` is 1 for port and -1 for starboard.
    Outline bowLine(double side, double z, double inset = 0) const;
    /// All round, at a height.
    Outline waterline(double z, double inset = 0) const;

private:
    /// At a share of the way from the shoulder to the stem.
    double halfBreadth(double share, double z) const;
    bool holds(const Vec3& point) const;

    double centreY_;
    double halfBeam_;
    double top_;
    double rake_;
    double stemHalfWidth_;
    double shoulderX_ = 0;
    double stemX_ = 0;
};

/// The shell beside the decks, cut a little above each floor so that a level shows its vehicles.
std::vector<Body> shellOf(const Site& site);

/// The hull below the lowest deck, and the plating between each bow door and the stem.
Shapes underbodyOf(const Site& site);

/// All above the weather deck.
Shapes superstructureOf(const HullForm& hull);

} // namespace simwright::cardeck
