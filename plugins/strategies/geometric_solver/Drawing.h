#pragma once

#include "Construction.h"

namespace simwright::armlab {

/// Adds to `request.steps` a picture of each stage of the way from `start` to `end`, and one of the result.
void drawStages(const Construction& construction, const Request& request, std::span<const JointValue> start,
                std::span<const JointValue> end, std::span<const Stage> stages);

} // namespace simwright::armlab
