#pragma once

#include "core/analysis/Comparison.h"
#include "core/analysis/Track.h"

namespace simwright::analysis {

/// How two channels can be compared, going by their meanings and widths. Empty if they cannot.
std::optional<PairKind> kindOfPair(const ChannelInfo& real, const ChannelInfo& sim);

/// Whether a channel says where its beams point.
bool hasScanLayout(const ChannelInfo& channel);

/// A pair whose channels exist and fit each other. Both tracks are in `unit`.
struct Pairing {
    ChannelPair pair;
    PairKind kind = PairKind::Series;
    QString unit;
    Track real;
    Track sim;

    /// The numbers of a sample that are compared: for a path, the coordinates that both sides have.
    int width() const;
    /// A whole turn in `unit`, or 0 if that is no angle.
    double turn() const;
    /// 1 if `unit` is no length.
    double metresPerUnit() const;
    /// The time that both cover, widened by `timeSlack`. Empty if there is none.
    std::optional<TimeSpan> sharedTime() const;
};

/// Throws InputError for an unknown channel, or units or widths that do not match.
Pairing resolvePair(const ChannelPair& pair, const SignalStore& real, const SignalStore& sim,
                    const ComparisonRequest& request, std::vector<Problem>& warnings);

/// Calls `use(index)` for each sample of a track within `span`.
template <class Use>
void forEachWithin(const Track& track, const std::optional<TimeSpan>& span, Use use)
{
    for (std::size_t i = 0; span && i < track.size() && track.time(i) <= span->end; ++i) {
        if (track.time(i) >= span->start)
            use(i);
    }
}

PairResult compareSeries(const Pairing& pairing);
PairResult comparePaths(const Pairing& pairing);
PairResult compareScans(const Pairing& pairing);

} // namespace simwright::analysis
