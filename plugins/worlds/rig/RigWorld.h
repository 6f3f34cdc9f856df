#pragma once

#include "Trajectory.h"

#include <simwright/World.h>

#include <map>

namespace simwright::rig {

/// A test bench: objects that stand, move as told, or are left to the host's physics.
class RigWorld final : public World {
public:
    static Schema properties();
    static std::vector<ItemType> commands();

    RigWorld(const Settings& settings, WorldContext& context);

    Time step(Time now, Time limit) override;
    Motion motionOf(BodyId body, Time time) const override;
    void command(const QString& type, const Settings& arguments) override;
    Shapes draw() const override;
    std::optional<double> quantity(const QString& mount, const QString& name, Time time) const override;

private:
    struct Object {
        /// A riding mount has its carrier's.
        BodyId body = BodyId::None;
        Pose offset;
        bool isFree = false;
        QString item;
    };

    struct Driven {
        std::unique_ptr<Trajectory> trajectory;
        Color color;
        QString item;
    };

    void addFloor(const Settings& settings);
    void addObject(const Settings& object);
    void addRiders(std::vector<Settings> riders);
    void offer(const QString& name, const Object& object);

    WorldContext& context_;
    Time step_;
    double airTemperatureC_;
    std::map<QString, Object> objects_;
    std::map<BodyId, Driven> driven_;
};

} // namespace simwright::rig
