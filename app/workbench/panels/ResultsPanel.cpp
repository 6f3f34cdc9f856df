#include "app/workbench/panels/ResultsPanel.h"

#include "app/workbench/panels/ListPanel.h"
#include "core/run/AttachedLogs.h"
#include "core/scenario/Json.h"

#include <QTabWidget>
#include <QTableView>

namespace simwright {
namespace {

constexpr int mostEventsListed = 5000;

/// Reads a table straight from the record, however long it is.
class TableModel final : public QAbstractTableModel {
public:
    TableModel(std::shared_ptr<const RunRecord> record, TableTrack table, QObject* parent)
        : QAbstractTableModel(parent), record_(std::move(record)), table_(std::move(table))
    {
    }

    int rowCount(const QModelIndex&) const override
    {
        return static_cast<int>(std::min<std::size_t>(table_.rows->size(), 1'000'000));
    }
    int columnCount(const QModelIndex&) const override { return static_cast<int>(table_.columns.size()); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role == Qt::DisplayRole && orientation == Qt::Horizontal)
            return table_.columns[section].name;
        return QAbstractTableModel::headerData(section, orientation, role);
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        const double cell = table_.rows->row(index.row())[index.column()];
        if (!table_.columns[index.column()].isText)
            return QString::number(cell, 'g', 9);
        return record_->read([&](const Catalog& catalog) {
            return cell >= 0 && cell < static_cast<double>(catalog.texts.size())
                       ? catalog.texts[static_cast<std::size_t>(cell)]
                       : QString();
        });
    }

private:
    std::shared_ptr<const RunRecord> record_;
    TableTrack table_;
};

/// Pairs and offsets can change after a run, so their figures come from the comparisons as they are now.
std::map<QString, double> currentMetrics(const std::optional<RunSummary>& summary, const LogSet& logs,
                                         std::shared_ptr<const Comparison> OpenLog::*comparison)
{
    if (!summary)
        return {};
    std::map<QString, double> metrics = summary->metrics;
    std::erase_if(metrics, [](const auto& metric) { return metric.first.startsWith("compare."); });
    for (const OpenLog& log : logs.all()) {
        if (log.*comparison)
            addMetrics(*(log.*comparison), metrics);
    }
    return metrics;
}

} // namespace

ResultsPanel::ResultsPanel(Workspace& workspace, QWidget* parent)
    : QSplitter(parent),
      workspace_(workspace),
      metrics_(new ListPanel({tr("Metric"), tr("This run"), tr("Pinned run")},
                             tr("Metrics appear when a run reaches its end."))),
      events_(new ListPanel({tr("Time (s)"), tr("Kind"), tr("What happened")}, tr("No events."))),
      tabs_(new QTabWidget)
{
    metrics_->setObjectName("metrics");
    tabs_->setTabBarAutoHide(true);
    tabs_->setDocumentMode(true);
    tabs_->addTab(events_, tr("Events"));
    addWidget(metrics_);
    addWidget(tabs_);

    const RunController* run = &workspace.run;
    connect(run, &RunController::recordChanged, this, &ResultsPanel::restart);
    connect(run, &RunController::advanced, this, &ResultsPanel::appendEvents);
    connect(run, &RunController::stateChanged, this, &ResultsPanel::showTables);
    for (const auto signal : {&RunController::stateChanged, &RunController::pinChanged})
        connect(run, signal, this, &ResultsPanel::showMetrics);
    connect(&workspace.logs, &LogSet::compared, this, &ResultsPanel::showMetrics);
    connect(events_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* row) {
        workspace_.run.setCursor(Time(row->data(0, Qt::UserRole).toLongLong()));
        if (const QString item = row->data(1, Qt::UserRole).toString(); !item.isEmpty()) {
            workspace_.selection.set({item});
            emit workspace_.revealRequested();
        }
    });
}

void ResultsPanel::restart()
{
    events_->clear();
    eventsShown_ = commandsShown_ = 0;
    while (tabs_->count() > 1)
        delete tabs_->widget(1);
    appendEvents();
}

void ResultsPanel::showMetrics()
{
    const RunController& run = workspace_.run;
    const std::map<QString, double> current =
        currentMetrics(run.summary(), workspace_.logs, &OpenLog::comparison);
    const std::map<QString, double> pinned =
        currentMetrics(run.pinnedSummary(), workspace_.logs, &OpenLog::pinnedComparison);
    std::map<QString, double> either = current;
    either.insert(pinned.begin(), pinned.end());
    const auto cell = [](const std::map<QString, double>& metrics, const QString& name) {
        return metrics.contains(name) && std::isfinite(metrics.at(name))
                   ? QString::number(metrics.at(name), 'g', 7)
                   : QString();
    };
    metrics_->clear();
    for (const auto& [name, value] : either)
        metrics_->addRow({name, cell(current, name), cell(pinned, name)});
    if (!either.empty())
        metrics_->addRow({tr("digest"), run.summary().value_or(RunSummary{}).digest,
                          run.pinnedSummary().value_or(RunSummary{}).digest});
    metrics_->setColumnHidden(2, pinned.empty());
    metrics_->fitColumns();
}

void ResultsPanel::showTables()
{
    const std::shared_ptr<const RunRecord>& record = workspace_.run.record();
    if (!record || !workspace_.run.summary() || tabs_->count() > 1)
        return;
    for (const TableTrack& table : record->read([](const Catalog& catalog) { return catalog.tables; })) {
        auto* view = new QTableView;
        view->setModel(new TableModel(record, table, view));
        tabs_->addTab(view, table.name);
    }
}

void ResultsPanel::appendEvents()
{
    if (!workspace_.run.record())
        return;
    std::vector<Event> fresh;
    workspace_.run.record()->read([&](const Catalog& catalog) {
        const auto hasRoom = [&] { return eventsShown_ + commandsShown_ < mostEventsListed; };
        while (eventsShown_ < catalog.events.size() && hasRoom())
            fresh.push_back(catalog.events[eventsShown_++]);
        while (commandsShown_ < catalog.commands.size() && hasRoom()) {
            QJsonObject command = catalog.commands[commandsShown_++];
            command.remove("id");
            const Time time = fromSeconds(command.take("at_s").toDouble());
            const QString type = command.take("type").toString();
            fresh.push_back({time, type, {}, compactJson(command)});
        }
    });
    std::ranges::stable_sort(fresh, {}, &Event::time);
    for (const Event& event : fresh) {
        QTreeWidgetItem* row =
            events_->addRow({QString::number(toSeconds(event.time), 'f', 3), event.kind, event.text});
        row->setData(0, Qt::UserRole, qint64{event.time.count()});
        row->setData(1, Qt::UserRole, event.item);
    }
}

} // namespace simwright
