#pragma once

#include <simwright/Scene.h>

namespace simwright::cardeck {

namespace colors {
/// Decks take them in turn, so that one stands out against the next.
constexpr std::array<Color, 3> floors{{{182, 190, 196}, {178, 194, 188}, {214, 208, 192}}};
constexpr Color parkingLane{122, 138, 140};
constexpr Color carLane{126, 140, 164};
constexpr Color throughLane{152, 156, 162};
constexpr Color ramp{196, 170, 96};
constexpr Color wall{104, 118, 138};
constexpr Color concrete{222, 222, 218};
constexpr Color pillar{240, 196, 48};
constexpr Color paint{246, 246, 240};
constexpr Color warning{250, 190, 30};
constexpr Color caption{70, 82, 98};
constexpr Color red{240, 48, 44};
constexpr Color green{36, 214, 96};
constexpr Color casing{30, 33, 38};
constexpr Color sea{150, 196, 222};
constexpr Color land{196, 208, 180};
constexpr Color quay{200, 198, 190};
constexpr Color road{132, 136, 144};
constexpr Color bootTop{178, 48, 44};
constexpr Color hull{32, 78, 152};
constexpr Color white{255, 255, 255};
constexpr Color weatherDeck{108, 156, 142};
constexpr Color glass{34, 54, 80};
constexpr Color lifeboat{255, 122, 26};
} // namespace colors

namespace layers {
inline const QString vehicles = QStringLiteral("vehicles");
inline const QString people = QStringLiteral("people");
inline const QString decks = QStringLiteral("decks");
inline const QString walls = QStringLiteral("walls and pillars");
inline const QString hull = QStringLiteral("hull");
inline const QString superstructure = QStringLiteral("superstructure");
inline const QString lanes = QStringLiteral("lanes");
inline const QString names = QStringLiteral("lane names");
inline const QString leds = QStringLiteral("LEDs");
inline const QString signs = QStringLiteral("signs");
inline const QString port = QStringLiteral("port");
inline const QString sea = QStringLiteral("sea");
} // namespace layers

inline Material materialOf(double reflectivity, double temperatureC, double metal)
{
    return {{material::reflectivity, reflectivity},
            {material::temperatureC, temperatureC},
            {material::metal, metal}};
}

} // namespace simwright::cardeck
