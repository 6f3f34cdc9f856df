#include "Profiles.h"

namespace simwright::cardeck {
namespace {

using Points = std::vector<ProfilePoint>;

struct Running {
    /// The height of the underside.
    double ground;
    /// Half the length of a wheel.
    double radius;
    /// From the rear forwards.
    std::vector<double> axles;
};

/// Closes a top line with an underside from which the wheels bulge, which costs fewer triangles than discs.
Piece onWheels(Points top, const Running& running, double width = 1)
{
    const auto& [ground, radius, axles] = running;
    const double front = top.front().behindFront;
    top.push_back({top.back().behindFront, ground});
    for (const double axle : axles) {
        top.insert(top.end(), {{axle + radius, ground},
                               {axle + 0.45 * radius, 0},
                               {axle - 0.45 * radius, 0},
                               {axle - radius, ground}});
    }
    top.push_back({front, ground});
    for (ProfilePoint& point : top)
        point.width *= width;
    return {std::move(top)};
}

Piece block(double front, double rear, double bottom, double top, double width)
{
    return {{{front, top, width}, {rear, top, width}, {rear, bottom, width}, {front, bottom, width}}};
}

/// A plan shows only the outline of each piece, so a roof of its own marks off the windows round it.
Piece roof(double front, double rear, double height, double width)
{
    return block(front, rear, height - 0.02, height, width);
}

Profile shifted(Profile profile, double left)
{
    for (Piece& piece : profile)
        piece.left += left;
    return profile;
}

Profile car()
{
    return {onWheels({{0, 0.47}, {0.25, 0.62}, {0.86, 0.66}, {1, 0.62}}, {0.17, 0.08, {0.8, 0.18}}),
            {{{0.25, 0.61, 0.94}, {0.42, 1, 0.72}, {0.7, 1, 0.72}, {0.86, 0.61, 0.94}}},
            roof(0.42, 0.7, 1, 0.72)};
}

Profile estateWithRoofBox()
{
    return {onWheels({{0, 0.37}, {0.24, 0.49}, {1, 0.5}}, {0.13, 0.075, {0.79, 0.17}}),
            {{{0.24, 0.48, 0.94}, {0.39, 0.79, 0.74}, {0.9, 0.79, 0.74}, {0.99, 0.48, 0.94}}},
            {{{0.42, 0.79, 0.46}, {0.54, 1, 0.4}, {0.83, 1, 0.4}, {0.86, 0.79, 0.46}}}};
}

Profile van()
{
    return {onWheels({{0, 0.44}, {0.16, 0.58}, {1, 0.58}}, {0.15, 0.075, {0.8, 0.17}}),
            {{{0.16, 0.57, 0.97}, {0.31, 1, 0.82}, {0.97, 1, 0.82}, {1, 0.57, 0.97}}},
            roof(0.31, 0.97, 1, 0.82)};
}

Profile highVan()
{
    return {onWheels({{0, 0.33}, {0.12, 0.45}, {1, 0.45}}, {0.11, 0.06, {0.77, 0.15}}),
            {{{0.12, 0.44, 0.98}, {0.22, 0.76, 0.9}, {0.33, 1, 0.84}, {1, 1, 0.84}, {1, 0.44, 0.98}}}};
}

Profile bus()
{
    return {onWheels({{0, 0.42}, {0.025, 0.86}, {0.06, 0.93}, {0.99, 0.93}, {1, 0.6}},
                     {0.11, 0.047, {0.74, 0.21}}),
            {{{0.26, 0.92, 0.7}, {0.29, 1, 0.64}, {0.5, 1, 0.64}, {0.52, 0.92, 0.7}}}};
}

Profile lorry()
{
    return {{{{0, 0.45}, {0.04, 0.82}, {0.19, 0.82}, {0.19, 0.35}, {0, 0.35}}},
            block(0.21, 1, 0.35, 1, 1),
            onWheels({{0, 0.35}, {1, 0.35}}, {0.16, 0.05, {0.76, 0.12}})};
}

Profile tractor()
{
    return {{{{0, 0.45, 0.97},
              {0.07, 0.76, 0.97},
              {0.3, 0.93, 0.97},
              {0.74, 0.93, 0.97},
              {0.74, 0.28, 0.97},
              {0, 0.28, 0.97}}},
            onWheels({{0, 0.28}, {1, 0.28}}, {0.11, 0.18, {0.45}}, 0.97)};
}

/// It carries the tractor's tail and driven axle, which lie under it.
Profile semiTrailer()
{
    return {block(0.025, 1, 0.28, 1, 1),
            onWheels({{0, 0.28}, {1, 0.28}}, {0.13, 0.04, {0.885, 0.795, 0.705, 0.13}})};
}

Profile lowTrailer()
{
    const Piece drawbar{{{0, 0.32, 0.06}, {0.3, 0.32, 0.4}, {0.3, 0.25, 0.4}, {0, 0.25, 0.06}}};
    return {drawbar, onWheels({{0.3, 0.62}, {0.36, 0.72}, {1, 0.72}}, {0.22, 0.08, {0.68}}, 0.94)};
}

/// Leaning forwards, with hands on the bars.
Profile rider(double seat, double shoulders)
{
    const double neck = 0.83;
    const double hips = 0.8 * shoulders;
    return {{{{0.27, seat + 0.13, shoulders},
              {0.45, neck, shoulders},
              {0.58, neck, shoulders},
              {0.72, seat, hips},
              {0.58, 0.2, hips},
              {0.44, seat, hips}}},
            block(0.42, 0.56, neck, 1, 0.45 * shoulders)};
}

Profile withPiece(Profile profile, Piece piece)
{
    profile.push_back(std::move(piece));
    return profile;
}

Profile motorcycle(double width)
{
    return withPiece(rider(0.52, 1.2 * width), onWheels({{0, 0.36}, {0.2, 0.74}, {0.36, 0.54}, {1, 0.58}},
                                                        {0.2, 0.15, {0.84, 0.16}}, width));
}

Profile withSidecar()
{
    Piece sidecar = onWheels({{0.2, 0.24}, {0.45, 0.42}, {0.92, 0.42}}, {0.1, 0.09, {0.66}}, 0.5);
    sidecar.left = -0.25;
    return withPiece(shifted(motorcycle(0.36), 0.18), sidecar);
}

Profile bicycle()
{
    return withPiece(rider(0.52, 0.9),
                     onWheels({{0, 0.3}, {0.25, 0.6}, {0.45, 0.36}, {0.68, 0.53}, {1, 0.32}},
                              {0.2, 0.18, {0.81, 0.19}}, 0.16));
}

} // namespace

const std::vector<Profile>& profilesOf(VehicleClass kind, const Build& build)
{
    using Sections = std::vector<Profile>;
    static const Sections cars{car()}, roofBoxes{estateWithRoofBox()}, vans{van()}, highVans{highVan()},
        buses{bus()}, lorries{lorry()}, rigs{tractor(), semiTrailer()}, towing{car(), lowTrailer()},
        solos{motorcycle(0.36)}, sidecars{withSidecar()}, bicycles{bicycle()};
    switch (kind) {
    case VehicleClass::Bus:
        return buses;
    case VehicleClass::HighVan:
        return highVans;
    case VehicleClass::Van:
        return vans;
    case VehicleClass::LongHigh:
        return rigs;
    case VehicleClass::LongMedium:
        return lorries;
    case VehicleClass::LongLow:
        return towing;
    case VehicleClass::CarXl:
        return roofBoxes;
    case VehicleClass::Motorcycle:
        // A build says no more than its size, so the nearer of the two decides.
        return build.length > (typicalBuild(kind).length + sidecarBuild.length) / 2 ? sidecars : solos;
    case VehicleClass::Bicycle:
        return bicycles;
    case VehicleClass::Car:
    case VehicleClass::CarGold:
    case VehicleClass::Accessible:
    case VehicleClass::Aland:
        break;
    }
    return cars;
}

const Profile& personProfile()
{
    static const Profile person{{block(0.2, 0.8, 0, 0.48, 0.3).outline, 0.19},
                                {block(0.2, 0.8, 0, 0.48, 0.3).outline, -0.19},
                                {{{0, 0.83}, {1, 0.83}, {0.9, 0.47, 0.76}, {0.1, 0.47, 0.76}}},
                                block(0.15, 0.85, 0.83, 1, 0.36)};
    return person;
}

} // namespace simwright::cardeck
