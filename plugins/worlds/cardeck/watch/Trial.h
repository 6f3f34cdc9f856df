#pragma once

#include "CheckedDetector.h"
#include "Scorer.h"

#include <set>

namespace simwright::cardeck {

/// The tables that all detectors of a run share.
struct DetectionTables {
    explicit DetectionTables(RunContext& context);

    TableId passages;
    TableId tracks;
    TableId scores;
    TableId sensors;
};

/// What a detector is tried on. All of it outlives the trial.
struct Course {
    RunContext& context;
    const Site& site;
    const Posts& posts;
    const Passages& passages;
    const DetectionTables& tables;
};

/// One detector in a run: its findings, its scores, and all that is published of them.
class Trial {
public:
    /// `prefix` goes before the names of its metrics. `counted` is its channel.
    Trial(const Bound<Detector>& detector, QString prefix, ChannelId counted, const Course& course);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    void update(const Readings& readings);
    /// Publishes where the tracks are at the end of the loading.
    void reportTracks(std::optional<double> locatedShare);
    void finish(Time now);

    const Picture& picture() const { return detector_.picture(); }

private:
    void record(const Finding& finding);
    void announceHealth(Time now);
    void announce(const Mistake& mistake);
    void reportScores();
    void reportPosts();
    void setMetric(const QString& name, std::optional<double> value);
    void addEvent(Time time, const QString& kind, PostId post, const QString& text);

    QString id_;
    QString prefix_;
    ChannelId counted_;
    Course course_;
    CheckedDetector detector_;
    Scorer scorer_;
    List<PostId, std::array<int, patternCount>> counts_;
    List<PostId, Health> announced_;
    std::set<int> tracksSeen_;
};

} // namespace simwright::cardeck
