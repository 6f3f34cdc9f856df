#include "app/workbench/charts/Export.h"

#include "app/workbench/charts/Chart.h"
#include "app/workbench/model/Workspace.h"
#include "app/workbench/style/FileDialogs.h"
#include "core/scenario/AtomicFile.h"
#include "core/scenario/Path.h"

#include <QMenu>
#include <QPointer>

namespace simwright {

void addExportActions(QMenu& menu, Plot& plot, Workspace& workspace)
{
    const auto add = [&](const QString& suffix, const std::function<void(QIODevice&)>& write) {
        const auto run = [plot = QPointer(&plot), &workspace, suffix, write] {
            const QString title = plot->shown().title;
            const QString file =
                askFileToSave(plot, QObject::tr("Export chart"),
                              toId(title.isEmpty() ? "chart" : title) + '.' + suffix, suffix);
            if (plot && !file.isEmpty() && workspace.attempt([&] { writeAtomically(file, write); }))
                emit workspace.announced(QObject::tr("Exported %1").arg(file));
        };
        menu.addAction(QObject::tr("Export as %1…").arg(suffix.toUpper()), &plot, run)
            ->setObjectName("export_" + suffix);
    };
    if (const auto* chart = qobject_cast<Chart*>(&plot))
        add("csv", [chart](QIODevice& output) { chart->writeCsv(output); });
    add("png", [&plot](QIODevice& output) { plot.writePng(output); });
    add("pdf", [&plot](QIODevice& output) { plot.writePdf(output); });
}

} // namespace simwright
