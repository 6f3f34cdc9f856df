#pragma once

#include <simwright/Strategy.h>
#include <simwright/racing/Track.h>

namespace simwright::racing {

/// Scores the tracks that `analysis` lists under "survey", for choosing a set. Names are checked at once, and
/// files are read only by `report`. Both throw InputError.
class Survey {
public:
    explicit Survey(const Settings& analysis);

    /// Writes the table "track_survey", if any track is listed.
    void report(RunContext& context) const;

private:
    /// One of our own tracks has no file.
    struct Entry {
        QString name;
        QString file;

        bool operator==(const Entry&) const = default;
    };

    void list(const Settings& row);
    void add(const Entry& entry);

    std::vector<Entry> entries_;
    double margin_;
};

} // namespace simwright::racing
