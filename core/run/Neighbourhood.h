#pragma once

#include "core/run/MountedSensor.h"
#include "core/scene/BoundsTree.h"
#include "core/scene/Scene.h"

namespace simwright {

/// Answers Sample::neighbours, at a cost that does not grow with the number of fixed sensors.
class Neighbourhood {
public:
    /// Both lists may grow, in step.
    Neighbourhood(const std::vector<std::unique_ptr<MountedSensor>>& sensors,
                  const std::vector<SensorInfo>& infos, const Scene& scene)
        : sensors_(sensors), infos_(infos), scene_(scene)
    {
    }

    /// The other sensors within `radius` of one that is at `position`, in the order mounted.
    std::vector<Neighbour> of(const MountedSensor& sensor, const Vec3& position, double radius, Time time);

private:
    /// What a sensor asked last, and the sensors that may answer it.
    struct Circle {
        Vec3 centre;
        double radius = -1;
        std::vector<std::uint32_t> candidates;
    };

    void takeInNewSensors();
    const std::vector<std::uint32_t>& candidatesOf(std::uint32_t index, const Vec3& position, double radius);

    const std::vector<std::unique_ptr<MountedSensor>>& sensors_;
    const std::vector<SensorInfo>& infos_;
    const Scene& scene_;
    BoundsTree fixed_;
    std::vector<std::uint32_t> carried_;
    /// By sensor. A pose holds only for a fixed one.
    std::vector<Pose> poses_;
    std::vector<Circle> circles_;
};

} // namespace simwright
