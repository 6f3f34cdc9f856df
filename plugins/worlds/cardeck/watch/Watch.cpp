#include "Watch.h"

#include "PostBank.h"
#include "Trial.h"
#include "Witness.h"

#include <list>

namespace simwright::cardeck {
namespace {

TruthRules rulesOf(const Settings& scoring)
{
    return {scoring.number("reach_m"), fromSeconds(scoring.number("stop_s")), scoring.number("slow_mps")};
}

} // namespace

struct Watch::Parts {
    Settings world;
    const Site& site;
    WorldContext& context;
    std::vector<Bound<Detector>> detectors;
    /// One for each detector.
    std::vector<ChannelId> counted;
    std::optional<DetectionTables> tables;

    PostBank bank;
    List<PostId, double> ranges;
    Picture blank;
    Passages passages;
    std::optional<Witness> witness;
    std::list<Trial> trials;
    Time now{};
    bool hasReportedTracks = false;

    /// The first detector has the plain names.
    QString prefixOf(std::size_t index) const { return index == 0 ? QString() : detectors[index].id + '.'; }

    void startTrials()
    {
        trials.clear();
        for (std::size_t i = 0; i < detectors.size(); ++i)
            trials.emplace_back(detectors[i], prefixOf(i), counted[i],
                                Course{context, site, bank.posts(), passages, *tables});
    }

    void reportTracks(const Truth& truth)
    {
        if (std::exchange(hasReportedTracks, true))
            return;
        for (Trial& trial : trials)
            trial.reportTracks(witness ? locatedShare(truth, trial.picture().tracks) : std::nullopt);
    }
};

Schema Watch::properties()
{
    return {prop::group(
        "scoring",
        {prop::number("reach_m", 0.3, "m",
                      "A vehicle this close to a sensor's axis is under it: half a beam.")
             .within(0, 10),
         prop::number("stop_s", 2, "s", "A standstill this long is a stop.").within(0.1, 3600),
         prop::number("slow_mps", 3, "m/s", "A passage at a lower mean speed is slow.").within(0, 50)},
        "What the detectors are scored against.")};
}

std::vector<ItemType> Watch::objectTypes()
{
    return {};
}

Watch::Watch(const Settings& world, const Site& site, WorldContext& context)
    : parts_(std::make_unique<Parts>(Parts{world, site, context}))
{
}

Watch::~Watch() = default;

void Watch::start()
{
    Parts& parts = *parts_;
    if (parts.detectors.empty()) {
        parts.detectors = parts.context.strategies<Detector>();
        for (std::size_t i = 0; i < parts.detectors.size(); ++i)
            parts.counted.push_back(parts.context.addChannel(
                {.name = "vehicles.counted" + (i == 0 ? QString() : '.' + parts.detectors[i].id),
                 .discrete = true}));
        if (!parts.detectors.empty())
            parts.tables.emplace(parts.context);
    }
    parts.bank = PostBank(parts.site, parts.context.sensors());
    parts.ranges.assign(posts().size(), notSent);
    parts.blank = emptyPicture(posts().size());
    parts.passages = Passages(posts().size());
    if (!parts.detectors.empty())
        parts.witness.emplace(posts(), rulesOf(parts.world.group("scoring")), parts.passages);
    parts.startTrials();
}

std::vector<Journey> Watch::loggedTraffic()
{
    return {};
}

void Watch::update(Time now, Phase phase, const Truth& truth)
{
    Parts& parts = *parts_;
    parts.now = now;
    if (phase == Phase::Unloading)
        parts.reportTracks(truth);
    else
        parts.hasReportedTracks = false;
    parts.bank.read(parts.context, parts.ranges);
    if (parts.witness)
        parts.witness->observe(now, truth);
    for (Trial& trial : parts.trials)
        trial.update({now, phase, parts.ranges});
}

void Watch::finish(const Truth& truth)
{
    Parts& parts = *parts_;
    if (parts.witness)
        parts.witness->finish(parts.now);
    parts.reportTracks(truth);
    for (Trial& trial : parts.trials)
        trial.finish(parts.now);
}

const Posts& Watch::posts() const
{
    return parts_->bank.posts();
}

SensorId Watch::sensorOf(PostId post) const
{
    return parts_->bank.sensorOf(post);
}

const List<PostId, double>& Watch::ranges() const
{
    return parts_->ranges;
}

const Picture& Watch::picture() const
{
    return parts_->trials.empty() ? parts_->blank : parts_->trials.front().picture();
}

} // namespace simwright::cardeck
