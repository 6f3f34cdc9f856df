#pragma once

#include "Model.h"

// Figures of points joined by straight links: drawn in the views, or a chain by numbers.
//
// A joint lies at its point and moves all that hangs from it, and its link has the same name. Each end also
// has a link of no length, its foot, beyond its joint. The foot is what stays put when that end is the root.
namespace simwright::armlab {

struct DrawnJoint {
    QString id;
    /// Empty for the first joint only.
    QString parent;
    Vec3 position;
    Settings settings;
};

/// In the scenario's order. A later joint that names no parent hangs from the first that names none.
std::vector<DrawnJoint> drawnJoints(const Settings& world);

/// Whether the figure is a drawn one or a chain, and keeps to the ground plane.
bool isDrawnFlat(const Settings& world);

/// These fill in the figure, its base and its ends. They throw InputError.
Model drawnModel(const Settings& world);
Model chainModel(const Settings& world);

} // namespace simwright::armlab
