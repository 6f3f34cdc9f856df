#pragma once

#include "core/registry/PluginInfo.h"

namespace simwright {

/// In the order of Fault.
inline const QStringList faultNames{"none", "stuck", "noise", "dead"};
inline const QString setFaultCommand = QStringLiteral("set_fault");
/// The mount at the origin that every world has.
inline const QString worldMount = QStringLiteral("world");

Property idProperty();

/// Fills in a loaded plugin's schemas. Throws if the plugin is not of its stated kind, or a schema is
/// unsound.
void describePlugin(PluginInfo& info);

} // namespace simwright
