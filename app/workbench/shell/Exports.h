#pragma once

#include "app/workbench/model/Workspace.h"

class QMenu;

namespace simwright {

class ComparePanel;
class ViewArea;

/// Fills the Export menu: recording, signals, the view as an image, and the comparison report.
void addExportActions(QMenu& menu, Workspace& workspace, ViewArea& views, ComparePanel& compare);

} // namespace simwright
