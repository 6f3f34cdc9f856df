#include "racing/analysis/Analysis.h"

#include "racing/analysis/Drawing.h"
#include "racing/analysis/Standings.h"
#include "racing/analysis/Survey.h"

#include <map>

namespace simwright::racing {
namespace {

constexpr Time drawingInterval = std::chrono::milliseconds(1000);
/// The Hausdorff distance is between points, at most this far apart along each curve.
constexpr double pointSpacing = 0.25;

enum class Reference { Ideal, Best, Car, Log };
const QStringList references{"ideal", "best", "car", "log"};

/// In plan view.
std::vector<Vec3> densified(std::span<const Vec3> path)
{
    std::vector<Vec3> points;
    for (std::size_t i = 1; i < path.size(); ++i) {
        const Vec3 from{path[i - 1].x, path[i - 1].y, 0};
        const Vec3 run = Vec3{path[i].x, path[i].y, 0} - from;
        const int parts = static_cast<int>(std::ceil(run.length() / pointSpacing));
        for (int part = 0; part < parts; ++part)
            points.push_back(from + run * part / parts);
    }
    return points;
}

class Analysis final : public Observer {
public:
    Analysis(Settings settings, WorldContext& context, QStringList carIds, std::shared_ptr<const Track> track)
        : settings_(std::move(settings)),
          context_(context),
          carIds_(std::move(carIds)),
          standings_(context, carIds_),
          survey_(settings_),
          shownCar_(carNamed("car")),
          reference_(static_cast<Reference>(references.indexOf(settings_.text("reference")))),
          referenceCar_(reference_ == Reference::Car ? carNamed("reference_car") : 0),
          track_(std::move(track))
    {
        for (const QString& id : carIds_)
            deltas_.push_back(context.addChannel({.name = id + ".time_delta", .unit = "s"}));
        laps_ = context.addTable("lap_analysis", {{"race"},
                                                  {"car", true},
                                                  {"lap"},
                                                  {"line_to_line_s"},
                                                  {"time_delta_s"},
                                                  {"path_length_m"},
                                                  {"hausdorff_shortest_m"},
                                                  {"hausdorff_min_curvature_m"}});
        if (reference_ == Reference::Log)
            openReferenceLog();
    }

    void beginHeat(const Heat& heat) override
    {
        heat_ = &heat;
        if (std::exchange(track_, heat.setup.track) != track_) {
            study_.reset();
            lineShapes_.clear();
        }
        runs_.clear();
        progressions_.clear();
        standings_.restart();
        trail_.reset();
        context_.redraw();
        if (!track_)
            return;
        runs_.resize(heat.carNumbers.size());
        progressions_.assign(runs_.size(), Progression(track_->length()));
        trail_.emplace(*track_);
        if (loggedStations_)
            readLoggedLap();
        reportTrack();
    }

    void follow(const Moment& moment) override
    {
        for (std::size_t slot = 0; slot < runs_.size(); ++slot) {
            if (moment.progress[slot].isRunning && moment.cars[slot].isObserved)
                followCar(moment, slot);
        }
        standings_.follow(moment, *heat_, progressions_);
        if (moment.time >= drawingDue_) {
            // A record keeps every drawing, so a long run draws ever more rarely.
            drawingDue_ = moment.time + std::max(drawingInterval, moment.time / 1000);
            context_.redraw();
        }
    }

    void endHeat(const Heat& /*heat*/, std::span<const Result> /*results*/) override { context_.redraw(); }

    Shapes draw() const override
    {
        if (track_ && lineShapes_.empty())
            lineShapes_ = drawLines(study());
        Shapes shapes = trail_ ? trail_->draw() : Shapes();
        shapes.insert(shapes.begin(), lineShapes_.begin(), lineShapes_.end());
        return shapes;
    }

    void finish() override { survey_.report(context_); }

private:
    /// One car in this heat.
    struct Run {
        /// Of this lap.
        std::vector<Vec3> path;
        double bestTime = HUGE_VAL;
    };

    int carNamed(const QString& key) const
    {
        const QString id = settings_.text(key);
        if (!id.isEmpty() && !carIds_.contains(id))
            throw InputError(settings_.problem(
                key, QStringLiteral("there is no car '%1'; the cars are %2").arg(id, carIds_.join(", "))));
        return id.isEmpty() ? 0 : static_cast<int>(carIds_.indexOf(id));
    }

    void openReferenceLog()
    {
        const std::optional<AttachedLog> attached = context_.attachedLog(settings_.text("reference_log"));
        if (!attached)
            throw InputError(
                settings_.problem("reference_log", "must be the id of one of the scenario's logs"));
        log_ = attached->log;
        const QString channel = settings_.text("reference_channel");
        loggedStations_ = log_->find(channel);
        if (!loggedStations_)
            throw InputError(settings_.problem("reference_channel",
                                               QStringLiteral("the log has no channel '%1'").arg(channel)));
    }

    void readLoggedLap()
    {
        double farthest = 0;
        for (std::size_t i = 0; i < loggedStations_->size(); ++i) {
            if (const double station = loggedStations_->values(i).front(); isValue(station))
                farthest = std::max(farthest, station);
        }
        const bool isThisTrack = std::abs(farthest / track_->length() - 1) < 0.02;
        loggedLap_ = isThisTrack ? bestLapOf(*loggedStations_, track_->length()) : std::nullopt;
        if (loggedLap_)
            return;
        Problem problem = settings_.problem(
            "reference_log", QStringLiteral("the log holds no whole lap of %1 m, so there is no time delta")
                                 .arg(track_->length(), 0, 'f', 0));
        problem.severity = Severity::Warning;
        context_.services().warn(problem);
    }

    const TrackStudy& study() const
    {
        if (study_)
            return *study_;
        const double margin = settings_.number("margin_m");
        const auto make = [&] { return TrackStudy(*track_, margin); };
        // A drawn track changes with every edit, so only files are worth keeping.
        study_ = track_->file.isEmpty()
                     ? std::make_shared<const TrackStudy>(make())
                     : context_.services().cached<TrackStudy>(
                           QStringLiteral("racing/study/%1/").arg(margin, 0, 'g', 17) + track_->file,
                           {track_->file}, make);
        return *study_;
    }

    void reportTrack()
    {
        const TrackStudy& track = study();
        context_.setMetric("track.curvature_entropy_bits", entropyBits(track.profiles.curvature));
        context_.setMetric("track.speed_entropy_bits", entropyBits(track.profiles.speed));
        context_.setMetric("track.ideal_lap_s", track.idealLap.total());
        for (const auto& [name, line] : {std::pair("track.shortest_line", &track.shortest),
                                         std::pair("track.min_curvature_line", &track.smoothest)}) {
            context_.setMetric(name + QStringLiteral("_m"), lengthOf(line->positions()));
            context_.setMetric(name + QStringLiteral("_bending_per_m"), bendingOf(line->positions()));
        }
    }

    /// A car's fastest lap so far on this track, in any heat.
    std::optional<LapTimes>& bestLapOfCar(int car) { return bestLaps_[{track_, car}]; }

    const LapTimes* referenceFor(int car)
    {
        if (reference_ == Reference::Ideal)
            return &study().idealLap;
        const std::optional<LapTimes>& lap =
            reference_ == Reference::Log ? loggedLap_
                                         : bestLapOfCar(reference_ == Reference::Car ? referenceCar_ : car);
        return lap ? &*lap : nullptr;
    }

    void followCar(const Moment& moment, std::size_t slot)
    {
        const CarState& state = moment.cars[slot];
        const int car = heat_->carNumbers[slot];
        Run& run = runs_[slot];
        Progression& progression = progressions_[slot];
        const int lapsBefore = progression.lapsDone();
        progression.add(moment.raceTime, state.sensors.distFromStart);
        const int laps = progression.lapsDone();
        const double lapStart = laps * track_->length();
        const Vec3& position = state.placement.position;
        if (progression.progress() >= 0)
            run.path.push_back(position);
        if (laps > lapsBefore) {
            reportLap(run, car, lapsBefore, progression.lap(lapsBefore));
            run.path = {position};
        }
        if (car == shownCar_)
            trail_->add(position - Vec3{0, 0, state.sensors.z},
                        state.placement.velocity.length() * kmhPerMps);

        const LapTimes* reference = referenceFor(car);
        const std::optional<double> began = progression.secondsAt(lapStart);
        const double delta = reference && began ? moment.raceTime - *began -
                                                      reference->timeAt(progression.progress() - lapStart)
                                                : notSent;
        context_.publish(deltas_[car], moment.time, {&delta, 1});
    }

    void reportLap(Run& run, int car, int index, LapTimes lap)
    {
        if (!isValue(lap.total()))
            return;
        const std::vector<Vec3> driven = densified(run.path);
        const auto distanceFrom = [&](const Line& line) {
            std::vector<Vec3> loop = line.positions();
            loop.push_back(loop.front());
            return driven.empty() ? notSent : context_.services().hausdorff(driven, densified(loop));
        };
        const LapTimes* reference = referenceFor(car);
        const std::array<std::pair<const char*, double>, 4> figures{
            {{".time_delta_s", reference ? lap.total() - reference->total() : notSent},
             {".path_length_m", lengthOf(run.path)},
             {".hausdorff_shortest_m", distanceFrom(study().shortest)},
             {".hausdorff_min_curvature_m", distanceFrom(study().smoothest)}}};
        std::vector<Cell> row{heat_->race + 1.0, carIds_[car], index + 1.0, lap.total()};
        for (const auto& [name, value] : figures) {
            row.emplace_back(value);
            if (heat_->isScored && lap.total() < run.bestTime && isValue(value))
                context_.setMetric(carIds_[car] + name, value);
        }
        context_.addRow(laps_, row);
        run.bestTime = std::min(run.bestTime, lap.total());
        if (std::optional<LapTimes>& best = bestLapOfCar(car); !best || lap.total() < best->total())
            best = std::move(lap);
    }

    Settings settings_;
    WorldContext& context_;
    QStringList carIds_;
    Standings standings_;
    Survey survey_;
    int shownCar_;
    Reference reference_;
    int referenceCar_;
    std::vector<ChannelId> deltas_;
    TableId laps_{};
    std::shared_ptr<const Log> log_;
    const Series* loggedStations_ = nullptr;
    std::map<std::pair<std::shared_ptr<const Track>, int>, std::optional<LapTimes>> bestLaps_;

    std::shared_ptr<const Track> track_;
    mutable std::shared_ptr<const TrackStudy> study_;
    mutable Shapes lineShapes_;
    std::optional<LapTimes> loggedLap_;

    const Heat* heat_ = nullptr;
    /// In grid order. Empty on a track that is not known.
    std::vector<Run> runs_;
    std::vector<Progression> progressions_;
    std::optional<SpeedTrail> trail_;
    Time drawingDue_{};
};

} // namespace

Property analysisProperty()
{
    return prop::group(
        "analysis",
        {prop::flag("enabled", true, "Switch it off for studies that need only the results."),
         prop::text("car", "", "The car whose path is drawn. Empty: the first."),
         prop::number("margin_m", 0.75, "m", "How far the computed lines keep from both edges.")
             .within(0, 50),
         prop::choice("reference", references,
                      "The lap that time is gained or lost against: the computed one, the car's own best, "
                      "another car's best, or the best in a log."),
         prop::text("reference_car", "", "The id of that car. Empty: the first.")
             .shownIf("reference", {"car"}),
         prop::text("reference_log", "", "The id of that log.").as(Role::Log).shownIf("reference", {"log"}),
         prop::text("reference_channel", "distFromStart", "Its channel of metres from the start line.")
             .shownIf("reference", {"log"}),
         prop::table("survey",
                     {prop::text("track", "*", "The name of a track, in which * matches any text."),
                      prop::file("track_file", "A track's file, instead of a name.")},
                     "Tracks to score for diversity, in the table track_survey.")},
        "Racing lines, lap comparison, standings and track diversity.");
}

std::vector<ChartSpec> analysisCharts()
{
    return {{"Time lost against the reference lap", {"*.time_delta"}}};
}

std::unique_ptr<Observer> makeAnalysis(const Settings& world, WorldContext& context,
                                       const QStringList& carIds, std::shared_ptr<const Track> firstTrack)
{
    Settings settings = world.group("analysis");
    if (!settings.flag("enabled"))
        return nullptr;
    return std::make_unique<Analysis>(std::move(settings), context, carIds, std::move(firstTrack));
}

} // namespace simwright::racing
