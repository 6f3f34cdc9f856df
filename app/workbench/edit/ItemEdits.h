#pragma once

#include "app/workbench/edit/Handles.h"
#include "app/workbench/model/Workspace.h"

// Each function is one undo step, and selects what it makes.
namespace simwright {

/// "parent", if the item has that key and it names an object of its own type. Else empty.
QString parentKeyOf(const Item& item);

QString freshIdIn(const Document& document, const QString& list, const QString& stem);
/// Applies a patch, and selects the list items that it adds.
void editAndSelect(Workspace& workspace, const QString& name, const Patch& patch);

/// Adds an item with a new id made from `stem`.
void addItem(Workspace& workspace, const QString& list, const QString& stem, const QJsonObject& settings);
void deleteSelection(Workspace& workspace);
void duplicateSelection(Workspace& workspace, const Vec3& shift);
void nudgeSelection(Workspace& workspace, const Vec3& shift);
void removeVertex(Workspace& workspace, const Handle& vertex);
/// Also changes what refers to the item. Throws InputError for an id that is invalid or taken.
void renameItem(Workspace& workspace, const QString& path, const QString& id);
/// Replaces each selected row by its sensors.
void breakRowsApart(Workspace& workspace);

/// The selected items as JSON text, in the form of a scenario.
QString copyOfSelection(const Workspace& workspace);
/// Copies go `shift` away if their originals are still there. False if the text holds no items.
bool pasteItems(Workspace& workspace, const QString& text, const Vec3& shift);

/// Moves the sensors that a CSV file names, and adds the others. `type` and `height` fill in what it leaves
/// out. Throws InputError.
void importSensors(Workspace& workspace, const QString& file, const QString& type, double height);

} // namespace simwright
