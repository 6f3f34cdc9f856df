#pragma once

#include <simwright/Plugin.h>
#include <simwright/Services.h>
#include <simwright/Settings.h>

namespace simwright {

/// Opens a foreign file as a scenario.
class ImporterPlugin : public Plugin {
public:
    /// `head` is the file's first 64 KiB.
    virtual Confidence probe(const QString& file, const QByteArray& head) const = 0;
    /// Returns the scenario's JSON, with absolute file paths; the host adds "format". `file` is absolute.
    virtual QJsonObject import(const QString& file, const Settings& options, Services& services) const = 0;
};

} // namespace simwright
