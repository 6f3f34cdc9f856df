#include "Trial.h"

#include <QHash>

#include <algorithm>
#include <utility>

namespace simwright::cardeck {
namespace {

const QStringList healthNames{"sound", "stuck", "noisy", "dead"};
/// The members of a longer row have no metrics of their own, only their line in the table.
constexpr int longestNamedRow = 8;

std::vector<TableColumn> columnsOf(const QStringList& texts, const QStringList& numbers)
{
    std::vector<TableColumn> columns;
    for (const QString& name : texts + numbers)
        columns.push_back({name, texts.contains(name)});
    return columns;
}

QStringList sensorCountNames()
{
    return patternNames + QStringList{"true_passages", "true_stopped", "true_slow"};
}

/// "d5l3" for "d5l3_7".
QString rowOf(const QString& id)
{
    const qsizetype split = id.lastIndexOf('_');
    return split > 0 && id.mid(split + 1).toInt() > 0 ? id.left(split) : id;
}

double cellOf(std::optional<double> value)
{
    return value.value_or(notSent);
}

QString laneNameOf(const Site& site, const Post& post)
{
    return post.over ? site.lanes[post.over->lane].id : QString();
}

} // namespace

DetectionTables::DetectionTables(RunContext& context)
    : passages(context.addTable(
          "passages", columnsOf({"detector", "sensor", "lane"}, {"track", "begin_s", "end_s", "x_m", "y_m",
                                                                 "length_m", "height_m", "speed_mps"}))),
      tracks(
          context.addTable("tracks", columnsOf({"detector", "deck", "lane"},
                                               {"track", "x_m", "y_m", "length_m", "height_m", "standing"}))),
      scores(context.addTable(
          "scores", columnsOf({"detector", "pattern"},
                              {"hits", "misses", "false_findings", "precision", "recall", "latency_s"}))),
      sensors(context.addTable("detections",
                               columnsOf({"detector", "sensor", "lane", "health"}, sensorCountNames())))
{
}

Trial::Trial(const Bound<Detector>& detector, QString prefix, ChannelId counted, const Course& course)
    : id_(detector.id),
      prefix_(std::move(prefix)),
      counted_(counted),
      course_(course),
      detector_(detector, course.site, course.posts),
      scorer_(course.passages, [this](const Mistake& mistake) { announce(mistake); }),
      counts_(course.posts.size()),
      announced_(picture().health)
{
}

void Trial::update(const Readings& readings)
{
    for (const Finding& finding : detector_.detect(readings)) {
        record(finding);
        scorer_.add(finding, readings.now);
    }
    scorer_.settle(readings.now);
    announceHealth(readings.now);
    const auto count = static_cast<double>(picture().tracks.size());
    course_.context.publish(counted_, readings.now, {&count, 1});
}

void Trial::record(const Finding& finding)
{
    ++counts_[finding.post].at(static_cast<std::size_t>(finding.pattern));
    if (finding.pattern != Pattern::Length)
        return;
    if (finding.track > 0)
        tracksSeen_.insert(finding.track);
    const Post& post = course_.posts[finding.post];
    const Vec3 spot = toShipFrame(post.spot);
    const std::array<Cell, 11> row{id_,
                                   post.id,
                                   laneNameOf(course_.site, post),
                                   static_cast<double>(finding.track),
                                   toSeconds(finding.begin),
                                   toSeconds(finding.end),
                                   spot.x,
                                   spot.y,
                                   finding.length,
                                   finding.height,
                                   finding.speed};
    course_.context.addRow(course_.tables.passages, row);
}

void Trial::announceHealth(Time now)
{
    if (picture().health == announced_)
        return;
    for (const PostId post : announced_.ids()) {
        const Health health = picture().health[post];
        if (std::exchange(announced_[post], health) == health)
            continue;
        const QString name = healthNames.value(static_cast<qsizetype>(health));
        addEvent(now, "sensor_" + name, post,
                 health == Health::Sound ? QStringLiteral("seems sound again") : "seems " + name);
    }
}

void Trial::announce(const Mistake& mistake)
{
    QStringList names;
    for (const Pattern pattern : mistake.patterns)
        names.append(nameOf(pattern));
    const bool isMiss = mistake.kind == Mistake::Kind::Miss;
    addEvent(mistake.time, isMiss ? "miss" : "false_finding", mistake.post,
             (isMiss ? "missed the " : "wrongly found the ") +
                 QString(names.size() > 1 ? "patterns " : "pattern ") + names.join(", ") +
                 (mistake.label.isEmpty() ? QString() : " (" + mistake.label + ')'));
}

void Trial::addEvent(Time time, const QString& kind, PostId post, const QString& text)
{
    course_.context.event(std::max(time, Time{}), kind, course_.posts[post].item,
                          (prefix_.isEmpty() ? QString() : id_ + ": ") + course_.posts[post].id + ' ' + text);
}

void Trial::reportTracks(std::optional<double> locatedShare)
{
    setMetric("located_share", locatedShare);
    for (const Track& track : picture().tracks) {
        const Lane& lane = course_.site.lanes[track.lane];
        const Vec3 middle = toShipFrame(lane.path.pointAt(track.along));
        const std::array<Cell, 9> row{id_,
                                      course_.site.decks[lane.deck].id,
                                      lane.id,
                                      static_cast<double>(track.number),
                                      middle.x,
                                      middle.y,
                                      track.length,
                                      track.height,
                                      track.isStanding ? 1.0 : 0.0};
        course_.context.addRow(course_.tables.tracks, row);
    }
}

void Trial::finish(Time now)
{
    scorer_.finish(now);
    setMetric("vehicles_counted", static_cast<double>(picture().tracks.size()));
    setMetric("vehicles_seen", static_cast<double>(tracksSeen_.size()));
    for (const Health health : {Health::Stuck, Health::Noisy, Health::Dead})
        setMetric("sensors_" + healthNames.at(static_cast<qsizetype>(health)),
                  static_cast<double>(std::ranges::count(picture().health, health)));
    reportScores();
    reportPosts();
}

void Trial::reportScores()
{
    for (const Pattern pattern : allPatterns) {
        if (!course_.passages.knowsPattern.at(static_cast<std::size_t>(pattern)))
            continue;
        const Score& score = scorer_.score(pattern);
        const QString name = "score." + nameOf(pattern);
        setMetric(name + ".precision", score.precision());
        setMetric(name + ".recall", score.recall());
        setMetric(name + ".latency_s", score.meanLatency());
        const std::array<Cell, 8> row{id_,
                                      nameOf(pattern),
                                      static_cast<double>(score.hits),
                                      static_cast<double>(score.misses),
                                      static_cast<double>(score.falseFindings),
                                      cellOf(score.precision()),
                                      cellOf(score.recall()),
                                      cellOf(score.meanLatency())};
        course_.context.addRow(course_.tables.scores, row);
    }
}

void Trial::reportPosts()
{
    QHash<QString, int> rowLengths;
    for (const Post& post : course_.posts)
        ++rowLengths[rowOf(post.id)];
    for (const PostId id : course_.posts.ids()) {
        const Post& post = course_.posts[id];
        const bool isNamed = rowOf(post.id) == post.id || rowLengths[rowOf(post.id)] <= longestNamedRow;
        std::vector<Cell> row{id_, post.id, laneNameOf(course_.site, post),
                              healthNames.value(static_cast<qsizetype>(picture().health[id]))};
        for (const Pattern pattern : allPatterns) {
            const double count = counts_[id].at(static_cast<std::size_t>(pattern));
            row.emplace_back(count);
            if (isNamed)
                setMetric("detect." + post.id + '.' + nameOf(pattern), count);
        }
        for (const Pattern pattern : {Pattern::Length, Pattern::Stopped, Pattern::Slow}) {
            const bool isKnown = course_.passages.knows(id, pattern);
            const double count = isKnown ? course_.passages.count(id, pattern) : notSent;
            row.emplace_back(count);
            if (isNamed && isKnown && prefix_.isEmpty())
                setMetric("truth." + post.id + '.' +
                              (pattern == Pattern::Length ? "passages" : nameOf(pattern)),
                          count);
        }
        course_.context.addRow(course_.tables.sensors, row);
    }
}

void Trial::setMetric(const QString& name, std::optional<double> value)
{
    if (value)
        course_.context.setMetric(prefix_ + name, *value);
}

} // namespace simwright::cardeck
