#pragma once

#include "Journey.h"
#include "Layout.h"

namespace simwright::cardeck {

/// Warnings about lanes that will not work as they seem meant to. `world` names the file.
std::vector<Problem> doubtsAbout(const Layout& layout, const std::vector<Journey>& journeys,
                                 const Settings& world);

} // namespace simwright::cardeck
