#pragma once

#include "app/workbench/charts/Channels.h"

#include <QJsonObject>
#include <QObject>

namespace simwright {

/// An entry of the scenario's "charts".
struct ChartEntry {
    QString id;
    QString title;
    QStringList channels;
    QStringList rightAxis;
    QString x;

    static ChartEntry fromJson(const QString& id, const QJsonValue& json);
    QJsonObject toJson() const;
};

/// Which charts there are, and the undoable edits of that.
/// The first edit writes the default charts into the scenario, so that nothing on screen goes away.
class ChartBook : public QObject {
    Q_OBJECT

public:
    explicit ChartBook(Workspace& workspace);

    /// The scenario's or else the defaults, then one for each sensor placed since that none of those shows.
    std::vector<ChartEntry> entries(const Channels& channels) const;

    /// To the chart `id`, or to a new one if there is none. What does not fit there gets a chart of its own.
    void addChannels(const QString& id, const QStringList& names);
    void addSelectedSensors();
    bool hasSelectedSensors() const { return !selectedSensors().isEmpty(); }
    void change(const QString& id, const QString& stepName, const std::function<void(ChartEntry&)>& edit);
    void remove(const QString& id);
    void restoreDefaults();

private:
    QStringList sensorIds() const;
    QStringList selectedSensors() const;
    ChartEntry sensorChart(const QString& path) const;
    std::vector<ChartEntry> worldCharts(const Channels& channels) const;
    void write(const QString& stepName, const std::vector<ChartEntry>& entries);

    Workspace& workspace_;
    /// The sensors that were there when the scenario was opened or its charts were last edited.
    QStringList settledSensors_;
};

} // namespace simwright
