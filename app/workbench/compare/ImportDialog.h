#pragma once

#include <QString>

class QWidget;

// The import preview. Both functions are modal, make one undo step, and return true if the user accepts.
namespace simwright {

class Workspace;

/// Adds a log or a recording to the scenario, with the pairs that its channels suggest.
bool attachLog(Workspace& workspace, const QString& file, QWidget* parent);
/// Changes how one of the scenario's logs is read.
bool editLogImport(Workspace& workspace, const QString& logId, QWidget* parent);

} // namespace simwright
