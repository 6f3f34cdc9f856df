#pragma once

#include <simwright/Channel.h>
#include <simwright/Problem.h>

#include <QJsonObject>

#include <functional>
#include <memory>

namespace simwright {

/// What the host offers to worlds, strategies and importers.
class Services {
public:
    virtual ~Services() = default;

    /// Reads a log with whichever reader knows it. Throws InputError.
    virtual std::shared_ptr<const Log> openLog(const QString& file, const QJsonObject& options) = 0;
    virtual void warn(const Problem& problem) = 0;
    /// The exact symmetric Hausdorff distance between two sets of points.
    virtual double hausdorff(std::span<const Vec3> a, std::span<const Vec3> b) const = 0;

    /// Keeps the result of `make` for later runs and edits, until `key` or one of `files` changes.
    /// Start the key with the plugin's type, and put in it every setting that `make` reads.
    template <class T, class Make>
    std::shared_ptr<const T> cached(const QString& key, const QStringList& files, Make make)
    {
        return std::static_pointer_cast<const T>(cachedObject(
            key, files, [&]() -> std::shared_ptr<const void> { return std::make_shared<T>(make()); }));
    }

protected:
    virtual std::shared_ptr<const void>
    cachedObject(const QString& key, const QStringList& files,
                 const std::function<std::shared_ptr<const void>()>& make) = 0;
};

} // namespace simwright
