#include "app/workbench/panels/PluginsPanel.h"

#include "app/workbench/style/Theme.h"

namespace simwright {

PluginsPanel::PluginsPanel(const Registry& registry, QWidget* parent)
    : ListPanel({tr("State"), tr("Kind"), tr("Type"), tr("Version"), tr("Description")},
                tr("No plugin was found."), parent)
{
    setObjectName("plugins");
    setStatusTip(tr("Your own plugins go in %1, or in a folder on SIMWRIGHT_PLUGIN_PATH.")
                     .arg(Registry::userFolder()));
    for (const PluginInfo& plugin : registry.all()) {
        const bool refused = !plugin.refusal.isEmpty();
        QTreeWidgetItem* row =
            addRow({refused ? tr("Refused") : tr("Loaded"), kindName(plugin.kind), plugin.type,
                    plugin.version, refused ? plugin.file + ": " + plugin.refusal : plugin.description},
                   refused ? icon("error") : QIcon());
        row->setToolTip(2, plainTip(plugin.file));
    }
    setSortingEnabled(true);
    sortByColumn(1, Qt::DescendingOrder);
    sortByColumn(0, Qt::DescendingOrder);
    fitColumns();
}

} // namespace simwright
