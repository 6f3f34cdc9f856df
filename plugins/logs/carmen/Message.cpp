#include "Message.h"

#include <formats/Words.h>

#include <QStringList>

#include <algorithm>

namespace simwright::carmen {
namespace {

/// A line ends with the time of the measurement, the host's name and the time of logging.
constexpr std::size_t stampWords = 3;

/// Takes a line's words in order. After a failure it gives zeros, and remembers the first cause.
class Fields {
public:
    Fields(std::span<const std::string_view> words, bool isWhole) : words_(words), isWhole_(isWhole) {}

    const char* failure() const { return failure_; }
    std::size_t remaining() const { return words_.size(); }

    double number()
    {
        const double value = reading();
        if (std::isfinite(value))
            return value;
        fail("has a field that is not a number");
        return 0;
    }

    void skip(std::size_t count)
    {
        for (; count > 0; --count)
            number();
    }

    PlanarPose pose() { return {number(), number(), number()}; }

    /// A count and that many readings.
    std::vector<double> list()
    {
        const double count = number();
        if (count < 0 || count != std::floor(count))
            fail("has a count that is not a whole number");
        else if (count > static_cast<double>(words_.size()))
            fail("is cut short");
        std::vector<double> values(failure_ ? 0 : static_cast<std::size_t>(count));
        std::ranges::generate(values, [this] { return reading(); });
        return values;
    }

    /// The rest of the line. Some converters write only the first time, and some only the second.
    Time stamp()
    {
        constexpr double latestSeconds = 4e9;
        if (words_.size() != stampWords && (words_.size() != 1 || !isWhole_))
            fail(words_.size() < stampWords ? "is cut short" : "has more fields than it should");
        double seconds = number();
        if (seconds == 0 && words_.size() == stampWords - 1)
            seconds = formats::parseDecimal(words_.back()).value_or(0);
        if (!(std::abs(seconds) < latestSeconds))
            fail("has an impossible time");
        // CARMEN writes microseconds, which is also all that a double keeps of a Unix time.
        return std::chrono::microseconds(failure_ ? 0 : std::llround(seconds * 1e6));
    }

    void fail(const char* cause)
    {
        if (!failure_)
            failure_ = cause;
    }

private:
    /// It may be inf or nan.
    double reading()
    {
        if (words_.empty()) {
            fail("is cut short");
            return 0;
        }
        const std::optional<double> value = formats::parseDecimal(words_.front());
        words_ = words_.subspan(1);
        if (!value)
            fail("has a field that is not a number");
        return value.value_or(0);
    }

    std::span<const std::string_view> words_;
    bool isWhole_;
    const char* failure_ = nullptr;
};

Scan parseScan(const QString& type, Fields& fields)
{
    Scan scan{type};
    const bool isRobotLaser = type.startsWith("ROBOT");
    const bool isRaw = type.startsWith("RAW");
    if (isRobotLaser || isRaw) {
        fields.skip(1); // The scanner's model.
        scan.config = {fields.number(), fields.number(), fields.number(), fields.number()};
        fields.skip(2); // Accuracy and remission mode.
    }
    scan.ranges = fields.list();
    if (scan.ranges.empty())
        fields.fail("has no beams");
    if (scan.config)
        fields.list(); // Remissions.
    if (!isRaw) {
        scan.laserPose = fields.pose();
        scan.robotPose = fields.pose();
    }
    if (isRobotLaser) // Two speeds, two safety distances and, in later versions, a turn axis.
        fields.skip(fields.remaining() == 4 + stampWords ? 4 : 5);
    scan.time = fields.stamp();
    return scan;
}

RobotPose parseRobotPose(bool isTrue, Fields& fields)
{
    const PlanarPose pose = fields.pose();
    fields.skip(3); // ODOM's speeds and acceleration, or TRUEPOS's odometry.
    return {isTrue, fields.stamp(), pose};
}

QString textOf(std::string_view word)
{
    return QString::fromUtf8(word.data(), std::ssize(word));
}

bool isTypeName(std::string_view word)
{
    const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
    return word.size() > 1 && word.size() <= 24 && isCapital(word.front()) &&
           std::ranges::all_of(
               word, [&](char c) { return isCapital(c) || (c >= '0' && c <= '9') || c == '_' || c == '-'; });
}

} // namespace

Message parseMessage(std::span<const std::string_view> words, bool isWhole)
{
    static const QStringList scanTypes{"FLASER",      "RLASER",    "ROBOTLASER1",
                                       "ROBOTLASER2", "RAWLASER1", "RAWLASER2"};
    const QString type = textOf(words.front()).toUpper();
    Fields fields(words.subspan(1), isWhole);
    Message message;
    if (scanTypes.contains(type))
        message = parseScan(type, fields);
    else if (type == "ODOM" || type == "TRUEPOS")
        message = parseRobotPose(type == "TRUEPOS", fields);
    else if (type == "PARAM")
        return words.size() > 2 ? Parameter{textOf(words[1]), formats::parseDecimal(words[2])} : Parameter{};
    else
        return Unread{isTypeName(words.front()) ? type + " lines are not read"
                                                : "this is not a CARMEN message"};
    if (fields.failure())
        return Unread{"the " + type + " line " + fields.failure()};
    return message;
}

} // namespace simwright::carmen
