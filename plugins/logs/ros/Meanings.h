#pragma once

#include "Decoder.h"
#include "Scans.h"

namespace simwright::ros {

/// Turns decoded messages into samples. The common types get meanings and units, at any depth.
class Meanings {
public:
    Meanings(const Settings& options, Output& output);

    /// `number` counts the topic's messages from 1. Throws Unreadable.
    void add(const std::string& topic, const Value& message, Time logTime, std::size_t number);
    void finish();

private:
    /// A channel's name, and the time of its sample.
    struct Place {
        std::string name;
        Time time;

        Place operator/(std::string_view field) const { return {name + '.' + std::string(field), time}; }
    };

    Time timeOf(const Value& message, const Place& place);
    void addValue(const Place& place, const Value& value);
    /// False for a type without a known meaning.
    bool addKnown(const Place& place, const Value& message);
    void addFields(const Place& place, const Value& message);
    void addNumber(const Place& place, const Form& form, double number);
    void addVector(const Place& place, const Form& form, const Vec3& vector);
    double rangeOf(const Place& place, double range, double least, double most);

    void addScan(const Place& place, const Value& message);
    void addRange(const Place& place, const Value& message);
    void addImu(const Place& place, const Value& message);
    void addFix(const Place& place, const Value& message);
    void addJoints(const Place& place, const Value& message);
    void addPose(const Place& place, const Value& message);
    void addTwist(const Place& place, const Value& message);
    void addTransforms(const Place& place, const Value& message);

    const Settings& options_;
    Output& output_;
    bool usesStamps_;
    Frames frames_;
    Scans scans_;
    std::string topic_;
};

} // namespace simwright::ros
