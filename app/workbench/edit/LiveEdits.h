#pragma once

#include "app/workbench/edit/Placed.h"
#include "app/workbench/model/Workspace.h"

// Drags and tools that steer a live run, where they would otherwise edit the scenario.
namespace simwright {

bool hasMoveCommand(const Document& document);
/// The world has a command that moves objects of this type.
bool canMoveDuringRun(const Document& document, const Item& item);
/// A drag of it would now be sent to the run.
bool movesLive(const Workspace& workspace, const Item& item);

/// Gives the items that move live the positions that they have in the run.
void followRun(const Workspace& workspace, std::vector<Placed>& items);
/// Sends the new positions in a drag's patch to the run.
void sendMoves(Workspace& workspace, const Patch& patch);

/// Takes the commands out of a tool's patch. During a live run it sends them, and leaves nothing to edit.
void sendLiveCommands(Workspace& workspace, Patch& patch);

} // namespace simwright
