#pragma once

#include <simwright/Time.h>
#include <simwright/cardeck/Ids.h>

#include <QStringList>

#include <array>
#include <bitset>
#include <optional>

namespace simwright::cardeck {

enum class VehicleClass {
    Bus,
    HighVan,
    Van,
    /// An articulated rig.
    LongHigh,
    LongMedium,
    LongLow,
    Car,
    /// With a roof box or a bike rack.
    CarXl,
    /// With a loyalty card.
    CarGold,
    Motorcycle,
    Bicycle,
    Accessible,
    /// Bound for Åland.
    Aland,
};

/// The port's names, in the order of VehicleClass.
inline const QStringList classNames{"Bus",   "VanH",   "Van",    "VehLH",  "VehLM", "VehLL", "Car",
                                    "CarXL", "CarGLD", "MCYCLE", "BCYCLE", "INVA",  "ALAND"};
constexpr std::size_t classCount = 13;

inline const QString& nameOf(VehicleClass kind)
{
    return classNames.at(static_cast<qsizetype>(kind));
}

class ClassSet {
public:
    static ClassSet all()
    {
        ClassSet set;
        set.bits_.set();
        return set;
    }

    void add(VehicleClass kind) { bits_.set(static_cast<std::size_t>(kind)); }
    bool has(VehicleClass kind) const { return bits_.test(static_cast<std::size_t>(kind)); }

private:
    std::bitset<classCount> bits_;
};

/// In metres and kilograms.
struct Build {
    double length = 0;
    double width = 0;
    double height = 0;
    double massKg = 0;
};

constexpr Build typicalBuild(VehicleClass kind)
{
    constexpr std::array<Build, classCount> builds{{{12, 2.5, 3.4, 12'000},
                                                    {6.5, 2.2, 2.9, 5'000},
                                                    {4.7, 1.9, 1.75, 2'200},
                                                    {16.5, 2.55, 4, 32'000},
                                                    {10, 2.4, 2.8, 7'500},
                                                    {8.5, 1.9, 1.6, 2'300},
                                                    {4.4, 1.8, 1.5, 1'500},
                                                    {4.8, 1.8, 1.95, 1'700},
                                                    {4.4, 1.8, 1.5, 1'500},
                                                    {2, 1.5, 1.5, 300},
                                                    {1.8, 0.6, 1.7, 95},
                                                    {4.4, 1.8, 1.5, 1'500},
                                                    {4.4, 1.8, 1.5, 1'500}}};
    return builds.at(static_cast<std::size_t>(kind));
}

/// A motorcycle with a sidecar.
constexpr Build sidecarBuild{4, 1.9, 2.5, 450};

/// One line of the check-in list.
struct Booking {
    QString id;
    VehicleClass kind = VehicleClass::Car;
    Build build;
    Time checkIn{};
    /// Where it queues, behind those before it in the list. Empty for a vehicle that waits for no light.
    std::optional<LoadingLaneId> loadingLane;
};

/// In order of check-in.
using CheckInList = List<VehicleId, Booking>;

} // namespace simwright::cardeck
