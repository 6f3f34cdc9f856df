#pragma once

#include <simwright/RunContext.h>
#include <simwright/Settings.h>

namespace simwright::rig {

/// What one kind of object looks like.
struct Form {
    /// All that `build` reads.
    Schema properties;
    /// The geometry in the object's own frame. What comes from a file is cached, since each edit builds anew.
    Geometry (*build)(const Settings& object, RunContext& context);
};

Form boxForm();
Form cylinderForm();
Form sphereForm();
Form meshForm();
Form wallForm();
Form rosMapForm();
Form scanMapForm();
Form bareForm();

/// A wall's frame is at the foot of its first point. Other objects state theirs.
Pose frameOf(const Settings& object);

} // namespace simwright::rig
