#pragma once

#include <simwright/RunContext.h>
#include <simwright/Settings.h>

namespace simwright::rig {

/// The attached log that an object's "log" property names. Every failure is an InputError at the object's
/// key.
class ObjectLog {
public:
    ObjectLog(Settings object, RunContext& context);

    const AttachedLog& attached() const { return attached_; }

    /// The channel that the property `key` names. If that is empty, the first with the earliest of
    /// `meanings`.
    const Series& channel(const QString& key, std::initializer_list<Meaning> meanings = {}) const;

    /// For Services::cached: it changes with the log and with the object's properties in `reads`.
    QString cacheKey(const QString& purpose, const Schema& reads) const;

private:
    Settings object_;
    AttachedLog attached_;
};

} // namespace simwright::rig
