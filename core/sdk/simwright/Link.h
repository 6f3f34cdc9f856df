#pragma once

#include <simwright/Time.h>

#include <QJsonObject>

namespace simwright {

/// What a link asks of the next tick.
enum class Pace {
    /// It comes when it would without the link.
    Free,
    /// It comes at once, whatever the wall clock says, unless the user has paused the run.
    Advance,
    /// It does not come yet. This overrules what other links ask.
    Hold,
};

/// The run, as an open link sees it. All but `wake` are for the run's thread, inside the link's own methods.
class LinkHost {
public:
    virtual ~LinkHost() = default;

    /// The run is in the window or keeps pace with the wall clock. Otherwise it is a batch run, in which a
    /// link opens only if its settings ask for lock-step.
    virtual bool isLive() const = 0;
    virtual bool isPaused() const = 0;
    virtual bool isOver() const = 0;
    /// The longest that the run lasts.
    virtual Time duration() const = 0;

    /// Carries out an entry of the scenario's "commands" now, and records it with its tick.
    /// Throws InputError with the cause if it is refused.
    virtual void command(const QJsonObject& command) = 0;
    /// The command with its defaults filled in, but not carried out. Throws InputError for an unknown type,
    /// key or value.
    virtual QJsonObject checked(const QJsonObject& command) const = 0;
    /// Tells the user how to reach the link. It stays out of the record and the digest.
    virtual void announce(const QString& text) = 0;
    /// Asks for a call of Link::exchange. Any thread may call it until Link::close returns.
    virtual void wake() = 0;

    /// The host's own command, which ends the run where it stands.
    static QJsonObject endRun() { return {{"type", "end_run"}}; }
};

/// A second base for a Strategy that talks to an outside program.
///
/// It may reach outside only between `open` and `close`. The editor, validation and the replay of a recording
/// never open it. A replay has the recorded commands in its place, so whatever the outside program does to
/// the run must go through LinkHost::command, and what depends on it may be reported only as a timing.
class Link {
public:
    virtual ~Link() = default;

    /// Throws InputError if this computer lacks something that `open` needs, such as a secret.
    /// The editor and validation call it too, but a replay does not.
    virtual void checkReady() const {}
    /// Comes before the first tick. False keeps the link out of this run. Throws InputError.
    virtual bool open(LinkHost& host) = 0;
    /// Comes before each tick, after LinkHost::wake, and a few times a second while the run waits or is
    /// paused. It must not wait for the outside program: it returns Pace::Hold instead.
    virtual Pace exchange() = 0;
    /// Comes once, when the run is over or cut short, and before the world finishes. Set the timings here.
    virtual void close() = 0;
};

} // namespace simwright
