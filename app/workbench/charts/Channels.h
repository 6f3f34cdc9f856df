#pragma once

#include "app/workbench/charts/Curve.h"

#include <simwright/Scene.h>

namespace simwright {

class Workspace;

/// Where a sensor sits on the body that carries it, or else in the world.
struct SensorPlace {
    BodyId carrier = BodyId::None;
    Vec3 position;
};

struct Channel {
    enum class Origin {
        Run,
        /// The next run will have it. Its one sample is the layout's present reading.
        Preview,
        Log,
    };

    PlacedSignal placed;
    Origin origin = Origin::Run;
    /// For a log's channel that has none, the unit that its pair gives.
    QString unit;
    /// The channels of logs that it is paired with.
    QStringList partners;
    /// The same channel of the pinned run.
    SignalPtr pinned;
    std::shared_ptr<const RunRecord> pinnedRecord;

    // Of a sensor's channel: the sensor's id and scenario path, and the path of its row or else its own.
    // A world's channel has its ChannelInfo::item, and that item's path.
    QString sensor;
    QString item;
    QString entry;
    std::optional<SensorPlace> place;
    /// The first channel of a sensor, or the states of an item.
    bool isMain = false;

    const QString& name() const { return placed.name; }
    const ChannelInfo& info() const { return placed.signal->info(); }
};

/// All that can be charted at one moment: the run's channels, then each log's as LOG/CHANNEL.
class Channels {
public:
    Channels() = default;
    explicit Channels(const Workspace& workspace);

    const std::vector<Channel>& all() const { return all_; }
    /// Null if there is none.
    const Channel* find(const QString& name) const;
    /// `*` matches any text, but takes in true values only if the pattern ends as they do.
    std::vector<const Channel*> matching(const QString& pattern) const;
    /// Those of all the patterns, each once.
    std::vector<const Channel*> matching(const QStringList& patterns) const;

private:
    void add(const SignalStore& store, Channel::Origin origin, const QString& prefix = {}, Time offset = {});
    void add(const std::shared_ptr<const RunRecord>& record, Channel::Origin origin);

    std::vector<Channel> all_;
    QHash<QString, std::size_t> indices_;
};

/// Digits count as numbers, so that "lane_2" comes before "lane_10".
void sortByName(std::vector<const Channel*>& channels);

} // namespace simwright
