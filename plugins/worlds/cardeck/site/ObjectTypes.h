#pragma once

#include <simwright/World.h>

namespace simwright::cardeck {

/// In the order of ShipEnd and of Phase.
inline const QStringList endNames{"bow", "stern"};
inline const QStringList phaseNames{"loading", "unloading"};

Schema worldProperties();
std::vector<ItemType> siteObjectTypes();
std::vector<ItemType> worldCommands();

/// The value of a choice whose `names` are in the order of the enum.
template <class Enum>
Enum chosen(const Settings& settings, const QString& key, const QStringList& names)
{
    return static_cast<Enum>(names.indexOf(settings.text(key)));
}

} // namespace simwright::cardeck
