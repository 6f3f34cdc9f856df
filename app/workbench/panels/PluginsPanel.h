#pragma once

#include "app/workbench/panels/ListPanel.h"
#include "core/registry/Registry.h"

namespace simwright {

/// Every plugin that was found, refused ones first, with the reason.
class PluginsPanel : public ListPanel {
    Q_OBJECT

public:
    explicit PluginsPanel(const Registry& registry, QWidget* parent = nullptr);
};

} // namespace simwright
