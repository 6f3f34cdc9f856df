#pragma once

#include "warehouse/continuous/Chassis.h"
#include "warehouse/continuous/RobotModel.h"

#include <functional>

namespace simwright::warehouse {

/// All that one robot knows of what the map does not show. It comes from its sensors' readings alone.
/// Places are by odometry, which is exact, so they serve to brake but not to mark the map.
class Senses {
public:
    /// Whether the robot can account for a return at a place without a person.
    using Explains = std::function<bool(const Vec3&)>;

    struct Return {
        Vec3 place;
        /// Of the ranger that gave it.
        std::size_t ranger = 0;
        Time time{};
    };

    /// What the protective field makes of the way ahead.
    struct Outlook {
        double speedLimit = 0;
        /// How far it could drive until it came within the side margin of something.
        double freeDistance = std::numeric_limits<double>::infinity();
    };

    /// Uses the sensor for what its channels mean, or not at all.
    void bind(const SensorInfo& sensor, double mountHeight, const RobotModel& model);
    /// Takes in the readings that arrived during the chassis' last tick.
    void read(const RunContext& context, const Chassis& chassis, const RobotModel& model,
              const Explains& explains);

    Outlook lookAhead(const Chassis& chassis, double distance, const RobotModel& model) const;
    std::span<const Return> returns() const { return returns_; }
    /// It has beams, which a corner cuts off, and no list of targets.
    bool needsLineOfSight() const;
    /// A ranging sensor has given nothing yet, or for too long.
    bool isBlind() const { return isBlind_; }
    /// Add it to a place to get where the robot believes that is on the map. Empty without a position.
    const std::optional<Vec3>& mapError() const { return mapError_; }

private:
    struct Source {
        SensorId sensor{};
        int channel = 0;
        /// In the robot's frame.
        Pose pose;
        std::optional<Time> readAt;
    };

    struct Ranger : Source {
        Meaning meaning = Meaning::Range;
        /// In the robot's frame. Empty for a list of targets.
        std::vector<Vec3> beams;
        std::size_t rowWidth = 0;
        std::size_t rangeField = 0;
        std::size_t bearingField = 0;
        double age = 0;
    };

    static std::optional<Reading> news(const RunContext& context, Source& source);
    void takeIn(std::size_t index, const Reading& reading, const Pose& robot, const RobotModel& model,
                const Explains& explains);
    void readBumpers(const RunContext& context, const Chassis& chassis);
    void readPosition(const RunContext& context, const Chassis& chassis);

    std::vector<Ranger> rangers_;
    std::vector<Source> bumpers_;
    std::vector<Source> locators_;
    std::vector<Return> returns_;
    /// What its best scan or list of targets allows.
    std::optional<double> topSpeed_;
    bool isBlind_ = false;
    /// While a bumper is pressed: the way that the robot faced when it ran into something.
    std::optional<Vec3> bumpedTowards_;
    std::optional<Vec3> mapError_;
};

} // namespace simwright::warehouse
