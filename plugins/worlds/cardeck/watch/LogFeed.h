#pragma once

#include <simwright/Units.h>
#include <simwright/cardeck/Detector.h>

namespace simwright::cardeck {

/// The log that `world.replay` names, as the readings of posts.
class LogFeed {
public:
    /// Pairs the log's channels with `posts` by the world's logged sensors, and else by name. With
    /// `addsFormerPosts` it keeps only the posts that have a channel, and adds the logged sensors that are no
    /// longer in the layout. Throws InputError.
    LogFeed(const Settings& world, const Site& site, Posts posts, bool addsFormerPosts, RunContext& context);

    const Posts& posts() const { return posts_; }
    /// The post with this id, or whose channel has this name.
    std::optional<PostId> find(const QString& name) const;
    /// Whether the log has readings of a sensor of this name, which takes no part in the run.
    bool isLeftOut(const QString& name) const;
    const AttachedLog& attached() const { return attached_; }
    /// Of the paired channels, on the run's clock.
    Time begin() const { return begin_; }
    Time end() const { return end_; }
    /// When the first reading that has not been read was taken. Time::max() if there is none.
    Time nextTime() const;

    /// Gives each post its next reading up to `now`, or `notSent`.
    void read(Time now, List<PostId, double>& ranges);

private:
    enum class Coding { Length, SixBit, Presence };

    struct Channel {
        const Series* series = nullptr;
        QString name;
        Coding coding = Coding::Length;
        Conversion toMetres;
        std::size_t next = 0;
    };

    Channel channelOf(const QString& name, const Settings& owner, const QString& unit) const;
    void pairObjects(const Settings& world, const Site& site, bool addsFormerPosts, Services& services);
    void pairNames();
    void keepPaired();
    void survey(PostId post, Services& services);
    double rangeAt(PostId post, std::size_t index) const;

    Settings replay_;
    AttachedLog attached_;
    Posts posts_;
    List<PostId, Channel> channels_;
    /// Those that logged sensors name, and that are no posts.
    QStringList absentSensors_;
    Time begin_ = Time::max();
    Time end_ = Time::min();
};

} // namespace simwright::cardeck
