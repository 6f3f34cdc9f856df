#pragma once

#include <simwright/Edit.h>

#include <QJsonObject>

// How a world lets its tools and handles act on a live run, by commands in place of edits.
namespace simwright {

inline const QString liveCommandPath = QStringLiteral("live_command");

/// For a tool's patch. During a live run the host sends this command and makes no edit. At other times it
/// makes the edit and drops the command.
inline Change liveCommand(const QJsonObject& command)
{
    return {liveCommandPath, command};
}

/// A world may offer a command of this type, with the text "object" and the vector "position". During a live
/// run, a drag then sends it for an object of a type that "object" names (see Property::naming). The handle
/// is at the pose of the first shape or body that has the object as its item.
inline const QString moveObjectCommand = QStringLiteral("move_object");

} // namespace simwright
