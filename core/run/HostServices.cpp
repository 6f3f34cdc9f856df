#include "core/run/HostServices.h"

#include "core/analysis/Hausdorff.h"

namespace simwright {

std::shared_ptr<const LoadedLog> HostServices::load(const LogSource& source)
{
    std::shared_ptr<const LoadedLog> log = resources_.log(source);
    if (std::ranges::find(logs_, log) == logs_.end()) {
        logs_.push_back(log);
        for (const Problem& warning : log->warnings)
            warn(warning);
    }
    return log;
}

std::shared_ptr<const Log> HostServices::openLog(const QString& file, const QJsonObject& options)
{
    return load({file, {}, options})->store;
}

void HostServices::warn(const Problem& problem)
{
    constexpr std::size_t mostWarnings = 1000;
    Problem warning = problem;
    warning.severity = Severity::Warning;
    if (warnings_.size() < mostWarnings && std::ranges::find(warnings_, warning) == warnings_.end())
        warnings_.push_back(std::move(warning));
}

double HostServices::hausdorff(std::span<const Vec3> a, std::span<const Vec3> b) const
{
    return hausdorffDistance(a, b);
}

std::shared_ptr<const void>
HostServices::cachedObject(const QString& key, const QStringList& files,
                           const std::function<std::shared_ptr<const void>()>& make)
{
    return resources_.object(key, files, make);
}

} // namespace simwright
