#include "app/workbench/panels/ProblemsPanel.h"

#include "app/workbench/model/Item.h"
#include "app/workbench/style/Theme.h"
#include "core/scenario/Path.h"

#include <QFileInfo>

namespace simwright {

ProblemsPanel::ProblemsPanel(Workspace& workspace, QWidget* parent)
    : ListPanel({tr("File"), tr("Place"), tr("Problem")}, tr("No problems."), parent), workspace_(workspace)
{
    setObjectName("problems");
    connect(&workspace, &Workspace::problemsChanged, this, &ProblemsPanel::refresh);
    connect(this, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* row) { selectCulprit(Problem(shown_[indexOfTopLevelItem(row)])); });
}

void ProblemsPanel::refresh()
{
    std::vector<Problem> problems = workspace_.problems();
    if (problems == shown_)
        return;
    shown_ = std::move(problems);
    clear();
    int errors = 0;
    for (const Problem& problem : shown_) {
        const bool isError = problem.severity == Severity::Error;
        errors += isError ? 1 : 0;
        QTreeWidgetItem* row = addRow({QFileInfo(problem.file).fileName(), problem.place, problem.cause},
                                      icon(isError ? "error" : "warning"));
        row->setToolTip(0, plainTip(problem.file));
        if (isError)
            row->setForeground(2, themeColors().error);
    }
    fitColumns();
    emit counted(errors, static_cast<int>(shown_.size()) - errors);
}

void ProblemsPanel::selectCulprit(const Problem& problem)
{
    for (QString path = problem.place; !path.isEmpty(); path = parentPath(path)) {
        const bool isListed =
            path == paths::world || valueAt(workspace_.document.json(), parentPath(path)).isArray();
        if (isListed && simwright::itemAt(workspace_.document, path)) {
            workspace_.selection.set({path});
            return;
        }
    }
    // The place is in another file: find the item that names it.
    for (const QString& list : {paths::logs, paths::plans, paths::objects}) {
        for (const QJsonValue entry : valueAt(workspace_.document.json(), list).toArray()) {
            if (entry["file"] == problem.file)
                workspace_.selection.set({joinPath(list, entry["id"].toString())});
        }
    }
}

} // namespace simwright
