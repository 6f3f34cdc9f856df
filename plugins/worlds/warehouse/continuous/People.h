#pragma once

#include "warehouse/continuous/Floor.h"
#include "warehouse/continuous/Guidance.h"
#include "warehouse/continuous/Person.h"

namespace simwright::warehouse {

/// Those who work among the robots. They walk from shelf to shelf and pause at each. They neither walk into
/// a robot nor step out just in front of one, but once they are in its path they trust it to stop.
class People {
public:
    /// Adds a body for each person of the world's "people" objects. Throws InputError.
    People(const Settings& world, const Fleet& fleet, WorldContext& context);

    /// After the robots have moved.
    void step(const Tick& tick, const Buckets& robotPlaces);

    const std::vector<Person>& all() const { return people_; }
    double radius() const { return radius_; }
    Motion motionOf(BodyId body, Time time) const;

private:
    // PeoplePlacement.cpp
    void addStander(const Settings& object, WorldContext& context);
    void addWalkers(const Settings& object, std::vector<CellId>& vacant, WorldContext& context);
    Person& add(const Settings& object, qint64 number, const WorldContext& context);
    std::vector<CellId> vacantCells() const;

    Vec3 wishOf(Person& person, const Tick& tick, const Buckets& robots);
    void chooseWay(Person& person, Time now, const Buckets& robots) const;
    void arrive(Person& person, Time now) const;
    Vec3 sidestep(const Person& person, const Vec3& direction) const;
    bool mustWait(const Person& person, const Vec3& direction, const Buckets& robots) const;
    bool holdsUpARobot(const Person& person, const Buckets& robots) const;
    Vec3 alongWalls(const Person& person, Vec3 place) const;
    bool crowdsARobot(const Person& person, const Vec3& place, const Buckets& robots) const;
    void move(Person& person, const Vec3& wish, const Tick& tick, const Buckets& robots) const;

    Fleet fleet_;
    double radius_;
    std::vector<Person> people_;
    std::size_t firstBody_ = 0;
    /// By CellId.
    std::vector<bool> isBesideShelf_;
    Buckets places_;
};

} // namespace simwright::warehouse
