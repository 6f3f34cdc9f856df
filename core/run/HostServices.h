#pragma once

#include "core/run/Resources.h"

#include <simwright/Services.h>

namespace simwright {

/// The services of one run or import, which collect its warnings.
class HostServices final : public Services {
public:
    explicit HostServices(Resources& resources) : resources_(resources) {}

    Resources& resources() const { return resources_; }
    /// Also takes note of the log's warnings.
    std::shared_ptr<const LoadedLog> load(const LogSource& source);
    const std::vector<Problem>& warnings() const { return warnings_; }

    std::shared_ptr<const Log> openLog(const QString& file, const QJsonObject& options) override;
    void warn(const Problem& problem) override;
    double hausdorff(std::span<const Vec3> a, std::span<const Vec3> b) const override;

private:
    std::shared_ptr<const void>
    cachedObject(const QString& key, const QStringList& files,
                 const std::function<std::shared_ptr<const void>()>& make) override;

    Resources& resources_;
    std::vector<Problem> warnings_;
    /// Keeps the run's logs findable among the resources, however many it has.
    std::vector<std::shared_ptr<const LoadedLog>> logs_;
};

} // namespace simwright
