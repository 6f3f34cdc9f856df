#pragma once

#include "app/workbench/charts/Channels.h"

#include <QAbstractItemModel>

namespace simwright {

class TimeAxis;

/// Names and readings, with the channels of a row or a fleet of sensors under one heading.
/// Readings are looked up as rows are painted, so a moving cursor costs only the rows in view.
class ChannelModel final : public QAbstractItemModel {
public:
    ChannelModel(const TimeAxis& axis, QObject* parent) : QAbstractItemModel(parent), axis_(axis) {}

    void setChannels(const Channels& channels);

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex&) const override { return 2; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QStringList mimeTypes() const override;
    /// A heading stands for the first channel of each of its sensors.
    QMimeData* mimeData(const QModelIndexList& indices) const override;

private:
    /// A row of the top level: one channel, or a heading.
    struct Node {
        /// The scenario path of a heading's sensors.
        QString entry;
        std::vector<std::size_t> channels;
        int sensors = 0;

        bool isHeading() const { return sensors > 1; }
    };

    /// Null for a heading.
    const Channel* channelAt(const QModelIndex& index) const;
    QString reading(const Channel& channel) const;
    /// What fits the column. The tooltip has the rest.
    QString briefReading(const Channel& channel) const;

    const TimeAxis& axis_;
    Channels channels_;
    std::vector<Node> nodes_;
};

} // namespace simwright
