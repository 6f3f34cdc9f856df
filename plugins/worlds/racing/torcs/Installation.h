#pragma once

#include <QString>

#include <optional>

namespace simwright::racing {

/// A TORCS on this computer.
struct Installation {
    /// Holds torcs-bin, `modules` and `drivers`.
    QString libraryFolder;
    /// Holds `cars`, `tracks` and the drivers' descriptions.
    QString dataFolder;

    QString program() const { return libraryFolder + "/torcs-bin"; }
    bool hasModule(const QString& name) const;
};

/// The one that $TORCS_LIB and $TORCS_DATA name, else that of the `torcs` on the PATH, else one in a usual
/// place. A scenario has no say, so that opening one cannot start a program of its author's choice.
std::optional<Installation> findInstallation();

/// The file of the bridge module: $SIMWRIGHT_TORCS_BRIDGE, or the one beside the plugins. It may be missing.
QString bridgeFile();

} // namespace simwright::racing
