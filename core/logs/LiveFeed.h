#pragma once

#include <simwright/Problem.h>

#include <QByteArray>

#include <mutex>
#include <optional>
#include <thread>

namespace simwright {

struct LiveSource {
    enum class Kind { Serial, Udp, File };

    Kind kind = Kind::Serial;
    /// A device, a file, or for UDP "PORT" on loopback or "ADDRESS:PORT". Port 0 takes a free one.
    QString address;
    int baud = 9600;
    /// Otherwise each line gets the seconds from the start to its arrival.
    bool linesHaveTime = false;
};

QList<int> baudRates();

/// Listens to a source from construction on, and turns what arrives into the lines of a text log. It never
/// sends anything.
class LiveFeed {
public:
    /// Throws InputError if the source cannot be opened.
    explicit LiveFeed(const LiveSource& source);

    /// What is listened to, such as "127.0.0.1:5000".
    const QString& name() const { return name_; }
    /// The whole lines that have arrived since the last call, each ending in \n.
    QByteArray take();
    /// Set once the source has gone, as when a cable is pulled.
    std::optional<Problem> failure() const;

private:
    QString name_;
    mutable std::mutex mutex_;
    QByteArray lines_;
    std::optional<Problem> failure_;
    std::jthread listener_;
};

} // namespace simwright
