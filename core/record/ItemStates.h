#pragma once

#include "core/signals/SignalStore.h"

namespace simwright {

/// The scenario path of an item, which may be a part: see `partOf`.
QString pathOf(const QString& item);
/// Empty for an item that is no part.
QString partName(const QString& item);

bool namesStates(const ChannelInfo& channel);
/// Null for a value that is no state.
const ChannelState* stateOf(const ChannelInfo& channel, double value);
/// Null before the first sample too.
const ChannelState* stateAt(const Signal& signal, Time time);

/// For each item, the first channel that names its states.
class ItemStates {
public:
    /// Takes in the store's new channels. False if none of them is of interest.
    bool catchUp(const SignalStore& store);
    /// That of a part, or else of its path. Null if there is none.
    const Signal* channelOf(const QString& item) const;

private:
    QHash<QString, SignalPtr> channels_;
    std::size_t seen_ = 0;
};

} // namespace simwright
