#pragma once

#include <QString>

class QMenu;
class QWidget;

namespace simwright {

class Plot;
class Workspace;

/// Asks where to save, starting beside the scenario. The name that it returns has a suffix; empty if
/// cancelled.
QString askForExportFile(QWidget* parent, const Workspace& workspace, const QString& stem,
                         const QString& suffix);

/// "Export as PNG" and PDF, and for a chart of signals CSV.
void addExportActions(QMenu& menu, Plot& plot, Workspace& workspace);

} // namespace simwright
