#include "Register.h"

namespace simwright::cardeck::fusion {
namespace {

/// Readings become sightings (Gauge), sightings become targets in a lane (LaneTracker), and the targets that
/// are vehicles become tracks (Register).
class FusionDetector final : public Detector {
public:
    explicit FusionDetector(const Settings& settings)
        : tuning_{settings.number("beam_width_m"), settings.number("min_height_m"),
                  settings.number("min_length_m"), settings.number("max_length_m"),
                  settings.number("stop_s"),       settings.number("slow_mps"),
                  settings.number("dead_s")},
          caution_(settings.number("caution"))
    {
        if (tuning_.leastLength >= tuning_.mostLength)
            throw InputError(settings.problem("min_length_m", "it must be less than max_length_m"));
    }

    void start(const Site& site, const Posts& posts) override
    {
        tuning_.proof = caution_ + std::log(static_cast<double>(std::max<std::size_t>(posts.size(), 1)));
        noise_ = {};
        gauges_.clear();
        trackers_.clear();
        for (const Post& post : posts)
            gauges_.emplace_back(post, tuning_);

        List<LaneId, std::vector<Station>> rows(site.lanes.size());
        std::vector<Station> loose;
        for (const PostId id : posts.ids()) {
            const Post& post = posts[id];
            (post.over ? rows[post.over->lane] : loose)
                .push_back({id, post.over ? post.over->along : 0, post.spot, &gauges_[id]});
        }
        trackers_.reserve(rows.size() + loose.size());
        for (const LaneId lane : rows.ids())
            trackers_.emplace_back(site, lane, Row(std::move(rows[lane])), tuning_);
        for (const Station& station : loose)
            trackers_.emplace_back(site, std::nullopt, Row({station}), tuning_);
        register_.emplace(site, trackers_, tuning_);
    }

    void detect(const Readings& readings, Picture& picture, std::vector<Finding>& found) override
    {
        const double now = toSeconds(readings.now);
        int listening = 0;
        for (LaneTracker& tracker : trackers_) {
            // Upstream first, so that a quick vehicle's sightings come in their order.
            for (const Station& station : tracker.row().stations()) {
                Gauge& gauge = *station.gauge;
                const double range = readings.ranges[station.post];
                if (gauge.isIdleAt(range)) {
                    ++listening;
                    continue;
                }
                const Gauge::News news = gauge.read(now, range, noise_);
                picture.health[station.post] = gauge.health();
                listening += gauge.isCalm() && !gauge.isOpen() && !isNotSent(range) ? 1 : 0;
                if (news != Gauge::News::None) {
                    picture.standing[station.post] = false;
                    tracker.hear(now, station, news);
                }
            }
            const std::optional<LaneId> lane = tracker.lane();
            tracker.update(now, readings.phase, lane ? register_->transitTime(*lane, readings.phase) : 0);
        }
        noise_.endCycle(listening);
        register_->enter(now, readings.phase);

        picture.tracks.clear();
        const std::size_t first = found.size();
        for (LaneTracker& tracker : trackers_)
            tracker.report(now, picture, found);
        // Seconds round, and a finding must not lie in the future.
        for (Finding& finding : std::span(found).subspan(first)) {
            finding.end = std::min(finding.end, readings.now);
            finding.begin = std::min(finding.begin, finding.end);
        }
    }

private:
    Tuning tuning_;
    double caution_;
    NoiseLevel noise_;
    List<PostId, Gauge> gauges_;
    std::vector<LaneTracker> trackers_;
    std::optional<Register> register_;
};

class FusionPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::number("beam_width_m", 0.6, "m", "How much longer than it is a vehicle seems to a sensor.")
                .within(0, 5),
            prop::number("min_height_m", 0.3, "m", "Anything lower is taken for the floor.").within(0.05, 2),
            prop::number("min_length_m", 1.2, "m",
                         "Anything shorter at a walking pace is taken for a person.")
                .within(0, 50),
            prop::number("max_length_m", 26, "m", "Anything longer does not show the length pattern.")
                .within(1, 200),
            prop::number("stop_s", 2, "s", "The least time without a sign of motion that makes a stop.")
                .within(0.5, 600),
            prop::number("slow_mps", 3, "m/s", "A passage at a lower mean speed is slow.").within(0, 50),
            prop::number("dead_s", 2, "s", "A sensor that sends nothing for this long is dead.")
                .within(0.2, 1e6),
            prop::number(
                "caution", 13, "",
                "The evidence that makes a track, as the natural logarithm of the odds against noise.")
                .within(1, 100)};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        return std::make_unique<FusionDetector>(settings);
    }
};

} // namespace
} // namespace simwright::cardeck::fusion

SIMWRIGHT_PLUGIN(simwright::cardeck::fusion::FusionPlugin)
