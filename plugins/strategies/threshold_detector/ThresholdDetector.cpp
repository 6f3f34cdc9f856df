#include <simwright/cardeck/Detector.h>

namespace simwright::cardeck {
namespace {

/// A baseline that takes each sensor by itself, and believes every reading.
class ThresholdDetector final : public Detector {
public:
    explicit ThresholdDetector(const Settings& settings)
        : leastHeight_(settings.number("min_height_m")),
          shortest_(fromSeconds(settings.number("min_passage_s"))),
          slow_(fromSeconds(settings.number("slow_passage_s"))),
          stop_(fromSeconds(settings.number("stop_passage_s")))
    {
    }

    void start(const Site& site, const Posts& posts) override
    {
        site_ = &site;
        lastNumber_ = 0;
        watched_.clear();
        List<LaneId, double> firstAlong(site.lanes.size(), std::numeric_limits<double>::infinity());
        gates_.assign(site.lanes.size(), std::nullopt);
        for (const PostId id : posts.ids()) {
            const Post& post = posts[id];
            watched_.push_back({id, &post});
            if (post.over && post.over->along < firstAlong[post.over->lane]) {
                firstAlong[post.over->lane] = post.over->along;
                gates_[post.over->lane] = id;
            }
        }
    }

    void detect(const Readings& readings, Picture& picture, std::vector<Finding>& found) override
    {
        // It counts vehicles in and cannot count them out, so it forgets them when the unloading begins.
        if (readings.phase == Phase::Unloading)
            picture.tracks.clear();
        for (Watched& watched : watched_) {
            const double range = readings.ranges[watched.id];
            if (!isValue(range))
                continue;
            const double height = watched.post->height - range;
            if (height >= leastHeight_)
                extend(watched, readings.now, height, picture, found);
            else if (watched.passage)
                close(watched, picture, found);
        }
    }

private:
    struct Passage {
        Finding finding;
        double lowest = 0;
        bool isReported = false;
    };

    struct Watched {
        PostId id{};
        const Post* post = nullptr;
        std::optional<Passage> passage;
    };

    void extend(Watched& watched, Time now, double height, Picture& picture, std::vector<Finding>& found)
    {
        if (!watched.passage)
            watched.passage = {{.post = watched.id, .begin = now}, height};
        Passage& passage = *watched.passage;
        passage.finding.end = now;
        passage.finding.height = std::max(passage.finding.height, height);
        passage.lowest = std::min(passage.lowest, height);
        if (now - passage.finding.begin >= stop_ && !passage.isReported) {
            picture.standing[watched.id] = true;
            report(watched, picture, found);
        }
    }

    void close(Watched& watched, Picture& picture, std::vector<Finding>& found)
    {
        const Passage& passage = *watched.passage;
        if (!passage.isReported && passage.finding.end - passage.finding.begin + cycle >= shortest_)
            report(watched, picture, found);
        picture.standing[watched.id] = false;
        watched.passage.reset();
    }

    void report(Watched& watched, Picture& picture, std::vector<Finding>& found)
    {
        Passage& passage = *watched.passage;
        Finding& finding = passage.finding;
        passage.isReported = true;
        if (const std::optional<LanePlace> over = watched.post->over;
            over && gates_[over->lane] == watched.id)
            finding.track = count(over->lane, finding.height, picture.tracks);
        const auto addIf = [&](bool isShown, Pattern pattern) {
            if (isShown)
                found.emplace_back(finding).pattern = pattern;
        };
        addIf(true, Pattern::Length);
        addIf(finding.height - passage.lowest >= leastHeight_, Pattern::Shape);
        addIf(finding.end - finding.begin >= stop_, Pattern::Stopped);
        addIf(finding.end - finding.begin >= slow_, Pattern::Slow);
    }

    /// A passage at the first sensor of a parking lane is taken for a car that parks behind the others.
    int count(LaneId lane, double height, std::vector<Track>& tracks)
    {
        ++lastNumber_;
        if (site_->lanes[lane].use == LaneUse::Parking) {
            const double length = typicalBuild(VehicleClass::Car).length;
            const auto ahead = static_cast<double>(std::ranges::count(tracks, lane, &Track::lane));
            const double along =
                site_->lanes[lane].path.length() - ahead * (length + site_->parkingGap) - length / 2;
            tracks.push_back({lastNumber_, lane, along, length, height, 0, true});
        }
        return lastNumber_;
    }

    double leastHeight_;
    Time shortest_;
    Time slow_;
    Time stop_;
    const Site* site_ = nullptr;
    std::vector<Watched> watched_;
    /// The first post of each lane.
    List<LaneId, std::optional<PostId>> gates_;
    int lastNumber_ = 0;
};

class ThresholdPlugin final : public StrategyPlugin {
public:
    Schema properties() const override
    {
        const auto seconds = [](const QString& key, double initial, const QString& help) {
            return prop::number(key, initial, "s", help).within(0, 3600);
        };
        return {
            prop::number("min_height_m", 0.3, "m", "Anything lower is taken for the floor.").within(0.05, 2),
            seconds("min_passage_s", 0.3, "A shorter deviation from the floor is no vehicle."),
            seconds("slow_passage_s", 1.7, "A passage this long is slow."),
            seconds("stop_passage_s", 6, "A passage this long is a stop.")};
    }

    std::unique_ptr<Strategy> create(const Settings& settings, RunContext& /*context*/) const override
    {
        return std::make_unique<ThresholdDetector>(settings);
    }
};

} // namespace
} // namespace simwright::cardeck

SIMWRIGHT_PLUGIN(simwright::cardeck::ThresholdPlugin)
