#pragma once

#include "app/workbench/charts/Channels.h"

#include <QWidget>

class QMimeData;

namespace simwright {

class ChannelModel;
class TimeAxis;

/// The channels with their readings at the cursor, to filter and to drag from.
class ChannelList : public QWidget {
    Q_OBJECT

public:
    explicit ChannelList(const TimeAxis& axis, QWidget* parent = nullptr);

    void setChannels(const Channels& channels);
    QSize sizeHint() const override { return {230, 160}; }

signals:
    /// By a double click or Enter.
    void chosen(const QStringList& names);

private:
    ChannelModel* model_;
    QWidget* viewport_ = nullptr;
};

/// Empty for a drag of anything else.
QStringList draggedChannels(const QMimeData& mime);

} // namespace simwright
