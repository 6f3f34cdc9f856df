#pragma once

#include <simwright/Scene.h>

namespace simwright {

/// Passes queries on, and draws them. It gives a field of view to a sensor that declares none.
class QueryTrace final : public SceneQuery {
public:
    QueryTrace(const SceneQuery& scene, const Pose& sensorPose)
        : scene_(scene), toSensor_(sensorPose.inverse())
    {
    }

    /// In the sensor's frame.
    Shapes shapes() const;

    std::optional<Hit> cast(const Ray& ray) const override;
    std::optional<Hit> nearestIn(const Beam& beam) const override;
    std::vector<Hit> allIn(const Beam& beam) const override;
    std::vector<Contact> near(const Geometry& volume, const Pose& pose, double margin) const override;
    std::vector<Contact> near(BodyId body, double margin) const override { return scene_.near(body, margin); }
    const Body& body(BodyId id) const override { return scene_.body(id); }
    Motion motion(BodyId id) const override { return scene_.motion(id); }

private:
    void draw(Shape shape) const;

    const SceneQuery& scene_;
    Pose toSensor_;
    mutable std::vector<Ray> rays_;
    mutable Shapes volumes_;
};

} // namespace simwright
