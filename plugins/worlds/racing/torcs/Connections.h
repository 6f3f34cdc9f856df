#pragma once

#include "racing/scr/Messages.h"
#include "racing/scr/UdpSocket.h"

#include <functional>

namespace simwright::racing {

/// The client's end of SCR, for one car.
struct Connection {
    enum class Phase { Calling, Open, Closing, Closed };

    scr::Endpoint server;
    std::string init;
    /// The answer to the next state, or to the one in hand.
    scr::Reply reply{{.gear = 0}};
    std::optional<scr::State> state;
    Phase phase = Phase::Calling;
    /// How far the race's clock went on in the last round, in seconds. 0 if no state came.
    double elapsed = 0;
    int laps = 0;

    bool isClosed() const { return phase == Phase::Closed; }
};

/// Races several cars on one SCR server, a round of states at a time.
class Connections {
public:
    struct Manner {
        /// The server awaits each car's action before it sends the next car's state, as SCR's own does. All
        /// but the last car must then answer before the round is complete, with the action of the tick
        /// before.
        bool takesTurns = true;
        /// An init may be lost. Otherwise it is repeated only when refused, as a second would pass for an
        /// action.
        bool repeatsInit = true;
    };
    /// Comes whenever a round has stalled for a moment. It throws when it will wait no longer.
    using Watch = std::function<void(scr::Clock::time_point roundBegan)>;

    /// Throws std::system_error.
    Connections(const std::vector<Connection>& cars, Manner manner);

    int size() const { return int(lines_.size()); }
    Connection& operator[](int car) { return lines_[car].car; }
    bool areClosed() const;

    /// Answers the states in hand, and waits until each car has a new one or is closed.
    void exchange(const Watch& watch);

private:
    struct Line {
        Connection car;
        scr::UdpSocket socket;
        scr::Clock::time_point nextCall{};
        int statesThisRound = 0;
        int roundsMissed = 0;
        bool owesReply = false;
    };

    void call(Line& line) const;
    static void read(Line& line);
    static void take(Line& line, const scr::State& state);
    static void answer(Line& line);
    bool isRoundComplete() const;

    std::vector<Line> lines_;
    Manner manner_;
};

} // namespace simwright::racing
