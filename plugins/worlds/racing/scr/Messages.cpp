#include "racing/scr/Messages.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <vector>

namespace simwright::racing::scr {
namespace {

/// No reading or command is larger, and this still fits an int.
constexpr double largestValue = 1e9;

/// Removes the first word from `text`, and returns it.
std::string_view takeWord(std::string_view& text)
{
    const auto isBlank = [](unsigned char letter) { return letter <= ' '; };
    const auto first = std::find_if_not(text.begin(), text.end(), isBlank);
    const auto last = std::find_if(first, text.end(), isBlank);
    text = {last, text.end()};
    return {first, last};
}

/// The "(name value ...)" groups of a datagram. Of two with one name, the first counts.
class Groups {
public:
    explicit Groups(std::string_view text)
    {
        groups_.reserve(32);
        for (std::size_t close = 0; (close = text.find(')')) != text.npos; text.remove_prefix(close + 1)) {
            if (const std::size_t open = text.rfind('(', close); open != text.npos) {
                std::string_view values = text.substr(open + 1, close - open - 1);
                const std::string_view name = takeWord(values);
                groups_.push_back({name, values});
            }
        }
    }

    bool has(std::string_view name) const { return find(name) != groups_.end(); }

    /// Changes `target` only if the group begins with enough finite numbers.
    template <std::size_t Count>
    bool read(std::string_view name, std::array<double, Count>& target) const
    {
        const auto group = find(name);
        if (group == groups_.end())
            return false;
        std::array<double, Count> numbers{};
        std::string_view rest = group->values;
        for (double& number : numbers) {
            std::string_view word = takeWord(rest);
            if (word.starts_with('+'))
                word.remove_prefix(1);
            if (std::from_chars(word.data(), word.data() + word.size(), number).ec != std::errc() ||
                !std::isfinite(number))
                return false;
            number = std::clamp(number, -largestValue, largestValue);
        }
        target = numbers;
        return true;
    }

    template <class Number>
    bool read(std::string_view name, Number& target) const
    {
        std::array<double, 1> number{};
        if (!read(name, number))
            return false;
        target = static_cast<Number>(number[0]);
        return true;
    }

private:
    struct Group {
        std::string_view name;
        std::string_view values;
    };

    std::vector<Group>::const_iterator find(std::string_view name) const
    {
        return std::ranges::find(groups_, name, &Group::name);
    }

    std::vector<Group> groups_;
};

void appendGroup(std::string& text, std::string_view name, std::span<const double> values)
{
    text.append("(").append(name);
    for (const double value : values) {
        // As "%g" prints it, but in any locale. Most opponent sectors are empty.
        std::array<char, 32> digits{" 200"};
        char* end = digits.data() + 4;
        if (value != sensorRange)
            end = std::to_chars(digits.data() + 1, &digits.back(), value, std::chars_format::general, 6).ptr;
        text.append(digits.data(), end);
    }
    text += ')';
}

void appendGroup(std::string& text, std::string_view name, double value)
{
    appendGroup(text, name, std::span(&value, 1));
}

/// In the order of the wire, which some clients rely on.
template <class SensorsType, class Visit>
void forEachSensor(SensorsType& sensors, Visit visit)
{
    visit("angle", sensors.angle);
    visit("curLapTime", sensors.curLapTime);
    visit("damage", sensors.damage);
    visit("distFromStart", sensors.distFromStart);
    visit("distRaced", sensors.distRaced);
    visit("fuel", sensors.fuel);
    visit("gear", sensors.gear);
    visit("lastLapTime", sensors.lastLapTime);
    visit("opponents", sensors.opponents);
    visit("racePos", sensors.racePos);
    visit("rpm", sensors.rpm);
    visit("speedX", sensors.speedX);
    visit("speedY", sensors.speedY);
    visit("speedZ", sensors.speedZ);
    visit("track", sensors.track);
    visit("trackPos", sensors.trackPos);
    visit("wheelSpinVel", sensors.wheelSpinVel);
    visit("z", sensors.z);
    visit("focus", sensors.focus);
}

template <class AttitudeType, class Visit>
void forEachCoordinate(AttitudeType& attitude, Visit visit)
{
    visit("x", attitude.x);
    visit("y", attitude.y);
    visit("roll", attitude.roll);
    visit("pitch", attitude.pitch);
    visit("yaw", attitude.yaw);
}

} // namespace

bool isNotice(std::string_view datagram, std::string_view notice)
{
    return datagram.starts_with(notice.substr(0, notice.size() - 1));
}

std::optional<RayAngles> parseInit(std::string_view datagram, std::string_view id)
{
    if (!datagram.starts_with(id))
        return std::nullopt;
    const Groups groups(datagram);
    if (id.empty() && !groups.has("init"))
        return std::nullopt;
    RayAngles angles = SensorSetup().rayAnglesDeg;
    groups.read("init", angles);
    return angles;
}

std::string formatInit(std::string_view id, const RayAngles& angles)
{
    std::string text(id);
    appendGroup(text, "init", angles);
    return text;
}

std::optional<State> parseState(std::string_view datagram)
{
    constexpr std::array essential{"angle"sv, "curLapTime"sv, "distFromStart"sv, "trackPos"sv};
    const Groups groups(datagram);
    State state;
    bool isSound = true;
    forEachSensor(state.sensors, [&](std::string_view name, auto& field) {
        isSound &= groups.read(name, field) || std::ranges::count(essential, name) == 0;
    });
    if (!isSound)
        return std::nullopt;

    Attitude attitude;
    bool hasAttitude = true;
    forEachCoordinate(attitude,
                      [&](std::string_view name, double& field) { hasAttitude &= groups.read(name, field); });
    if (hasAttitude)
        state.attitude = attitude;
    return state;
}

std::string formatState(const State& state)
{
    std::string text;
    text.reserve(1000);
    const auto append = [&](std::string_view name, const auto& field) { appendGroup(text, name, field); };
    forEachSensor(state.sensors, append);
    if (state.attitude)
        forEachCoordinate(*state.attitude, append);
    text += '\0';
    return text;
}

std::optional<Reply> parseReply(std::string_view datagram)
{
    const Groups groups(datagram);
    Reply reply = blankReply;
    Action& action = reply.action;
    int meta = 0;
    bool hasField = false;
    const auto read = [&](std::string_view name, auto& field) {
        hasField |= groups.has(name);
        groups.read(name, field);
    };
    read("accel", action.accel);
    read("brake", action.brake);
    read("clutch", action.clutch);
    read("steer", action.steer);
    read("gear", action.gear);
    read("focus", action.focusDeg);
    read("meta", meta);
    if (!hasField)
        return std::nullopt;

    for (double* pedal : {&action.accel, &action.brake, &action.clutch})
        *pedal = std::clamp(*pedal, 0.0, 1.0);
    action.steer = std::clamp(action.steer, -1.0, 1.0);
    if (std::abs(action.focusDeg) > 90)
        action.focusDeg = noFocus;
    action.restart = meta == 1;
    reply.retires = meta == 2;
    return reply;
}

std::string formatReply(const Reply& reply)
{
    const Action& action = reply.action;
    const auto finite = [](double value) { return std::isfinite(value) ? value : 0; };
    std::string text;
    appendGroup(text, "accel", finite(action.accel));
    appendGroup(text, "brake", finite(action.brake));
    appendGroup(text, "gear", action.gear);
    appendGroup(text, "steer", finite(action.steer));
    appendGroup(text, "clutch", finite(action.clutch));
    appendGroup(text, "focus", action.focusDeg);
    appendGroup(text, "meta", reply.retires ? 2 : int(action.restart));
    text += '\0';
    return text;
}

} // namespace simwright::racing::scr
