// The half of Watch that declares its settings.
#include "Watch.h"

namespace simwright::cardeck {
namespace {

Property unit(const QString& help)
{
    return prop::choice("unit", {"auto", "m", "cm", "mm", "code", "presence"},
                        help + " code is the 6-bit code, and presence is 0 or 1.");
}

Property scoring()
{
    return prop::group(
        "scoring",
        {prop::number("reach_m", 0.3, "m",
                      "A vehicle this close to a sensor's axis is under it: half a beam.")
             .within(0, 10),
         prop::number("stop_s", 2, "s", "A standstill this long is a stop.").within(0.1, 3600),
         prop::number("slow_mps", 3, "m/s", "A passage at a lower mean speed is slow.").within(0, 50)},
        "What the detectors are scored against.");
}

Property replay()
{
    return prop::group(
        "replay",
        {prop::text("log", "", "One of the scenario's logs, with a channel for each sensor.").as(Role::Log),
         prop::choice("use", {"readings", "traffic", "both"},
                      "readings: the detectors get the log in place of the simulated sensors. traffic: the "
                      "vehicles that the first detector finds in it drive through the scenario."),
         unit("Of its readings. auto takes each channel's own."),
         prop::file("events", "What really passed, as a table with the columns time, sensor and event. An "
                              "event is passage, stop or slow, and its time is on the log's clock.")
             .shownIf("use", {"readings", "both"}),
         prop::number("tolerance_s", 2, "s", "How far the times in that table may be off.")
             .within(0, 600)
             .shownIf("use", {"readings", "both"}),
         prop::json("event_options", QJsonObject(),
                    "Options of the table reader for it, such as {\"value\": \"kind\"} for another column.")
             .shownIf("use", {"readings", "both"})},
        "A log of real sensors, for the detectors to run on.");
}

} // namespace

Schema Watch::properties()
{
    return {scoring(), replay()};
}

std::vector<ItemType> Watch::objectTypes()
{
    return {{"logged_sensor",
             "Logged sensor",
             "Says where a channel of the replayed log was measured. A channel that has a sensor's name "
             "needs none.",
             {prop::text("channel", "", "Its name in the log. Empty takes this object's id."),
              unit("Of its readings. auto takes that of the replay."),
              prop::text(
                  "sensor", "",
                  "The scenario's sensor that it stands for. Empty for one that is no longer in the layout, "
                  "which only serves to make traffic."),
              prop::text("deck", "", "The id of its deck. Empty takes the lowest.")
                  .naming({"deck"})
                  .shownIf("sensor", {""}),
              prop::position({0, 0, 2.4}).within(-10'000, 10'000).shownIf("sensor", {""})}}};
}

} // namespace simwright::cardeck
