#pragma once

#include "app/workbench/charts/Channels.h"
#include "app/workbench/charts/ChartEntry.h"

#include <QObject>

namespace simwright {

/// Which charts there are, and the undoable edits of that.
/// The first edit writes the default charts into the scenario, so that nothing on screen goes away.
class ChartBook : public QObject {
    Q_OBJECT

public:
    explicit ChartBook(Workspace& workspace);

    /// The scenario's or else the defaults, then one for each sensor placed since that none of those shows.
    /// Before them comes a passing one for the selected sensor or row, unless one of them shows that.
    std::vector<ChartEntry> entries(const Channels& channels) const;
    /// The id of the entry that shows the selected sensor or row. Empty if there is none.
    QString showingSelection(const std::vector<ChartEntry>& entries, const Channels& channels) const;

    /// To the chart `id`, or to a new one if there is none. What does not fit there gets a chart of its own.
    void addChannels(const QString& id, const QStringList& names);
    void addSelectedSensors();
    bool hasSelectedSensors() const { return !selectedSensors().isEmpty(); }
    void change(const QString& id, const QString& stepName, const std::function<void(ChartEntry&)>& edit);
    void remove(const QString& id);
    void restoreDefaults();

signals:
    /// The passing chart may have come or gone.
    void selectionChanged();

private:
    QStringList sensorIds() const;
    QStringList selectedSensors() const;
    ChartEntry selectionChart(const Channels& channels) const;
    std::vector<ChartEntry> worldCharts(const Channels& channels) const;
    void write(const QString& stepName, const std::vector<ChartEntry>& entries);

    Workspace& workspace_;
    /// The sensors that were there when the scenario was opened or its charts were last edited.
    QStringList settledSensors_;
    /// The selected sensor, row or item with states, until the user closes its passing chart.
    QString watched_;
};

} // namespace simwright
