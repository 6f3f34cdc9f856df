#pragma once

#include <simwright/Shape.h>

// The tools show the colours of what they make.
namespace simwright::warehouse::palette {

constexpr Color floor{196, 200, 205};
constexpr Color wall{122, 130, 143};
constexpr Color shelf{205, 188, 158};
constexpr Color parking{128, 150, 196};
constexpr Color lane{214, 178, 62};
constexpr Color station{132, 190, 170};
constexpr Color drop{196, 150, 200};
constexpr Color delivery{84, 180, 132};
constexpr Color charger{240, 214, 92};
constexpr Color robot{238, 132, 36};

constexpr Color unreachable{222, 98, 92};
constexpr Color deadEnd{176, 92, 72};
constexpr Color bridge{158, 108, 222};
constexpr Color blockingParking{226, 72, 160};

} // namespace simwright::warehouse::palette
