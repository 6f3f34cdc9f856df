#include "racing/tools/DrawnTrack.h"

namespace simwright::racing {
namespace {

QJsonObject circuit(const QString& id, const std::vector<Vec3>& points, double width, const QString& surface,
                    double runOff)
{
    QJsonArray list;
    for (const Vec3& point : points)
        list.append(toJson(point));
    return {{"id", id},         {"type", "circuit"},  {"points", list},
            {"width_m", width}, {"surface", surface}, {"run_off_m", runOff}};
}

QJsonObject section(const QString& id, const Vec3& position, double width, double bankingDeg, double length)
{
    return {{"id", id},         {"type", "section"},         {"position", toJson(position)},
            {"width_m", width}, {"banking_deg", bankingDeg}, {"length_m", length}};
}

QJsonArray oval()
{
    const std::vector<Vec3> points{{0, 0},      {110, 0},   {210, 2},  {295, 40},   {330, 120},  {295, 200},
                                   {210, 238},  {110, 240}, {0, 240},  {-110, 240}, {-210, 238}, {-295, 200},
                                   {-330, 120}, {-295, 40}, {-210, 2}, {-110, 0}};
    return {circuit("oval", points, 16, "asphalt", 4), section("east_turn", {330, 120}, 18, 10, 560),
            section("west_turn", {-330, 120}, 18, 10, 560)};
}

QJsonArray road()
{
    const std::vector<Vec3> points{
        {0, 0},         {120, 0},       {240, 0},       {320, 8, 1},    {362, 55, 3},   {340, 115, 5},
        {280, 150, 7},  {262, 205, 9},  {305, 255, 11}, {380, 290, 12}, {408, 350, 12}, {362, 398, 11},
        {280, 392, 10}, {170, 350, 8},  {70, 300, 6},   {10, 290, 5},   {-40, 325, 5},  {-95, 372, 6},
        {-165, 365, 7}, {-185, 300, 6}, {-140, 240, 4}, {-120, 180, 3}, {-170, 140, 2}, {-260, 150, 2},
        {-335, 135, 1}, {-365, 70},     {-320, 12},     {-240, 0},      {-120, 0}};
    return {circuit("road", points, 12, "asphalt", 7), section("pit_straight", {60, 0}, 15, 0, 520),
            section("summit", {408, 350, 12}, 13, 5, 240)};
}

QJsonArray dirt()
{
    const std::vector<Vec3> points{{0, 0},          {60, 0},       {120, 4, 0.5},    {158, 35, 1.5},
                                   {148, 80, 2.5},  {105, 92, 3},  {68, 75, 2},      {30, 84, 1.5},
                                   {22, 124, 2.5},  {48, 165, 4},  {30, 205, 5},     {-20, 208, 4.5},
                                   {-62, 172, 3.5}, {-80, 125, 2}, {-122, 104, 1.5}, {-168, 84, 1},
                                   {-176, 36, 0.5}, {-135, 4},     {-65, 0}};
    return {circuit("dirt", points, 11, "dirt", 4), section("bowl", {158, 50, 2}, 14, 7, 180)};
}

} // namespace

QStringList ownTrackNames()
{
    return {"oval", "road", "dirt"};
}

QJsonArray ownTrackObjects(const QString& name)
{
    return std::array{oval, road, dirt}.at(ownTrackNames().indexOf(name))();
}

Track ownTrack(const QString& name)
{
    Track track = *drawnTrack(Settings({{"objects", ownTrackObjects(name)}}));
    track.category = name;
    return track;
}

} // namespace simwright::racing
