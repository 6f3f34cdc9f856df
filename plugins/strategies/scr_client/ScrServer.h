#pragma once

#include "racing/scr/Messages.h"
#include "racing/scr/UdpSocket.h"

#include <utility>

namespace simwright::racing {

/// The server's end of SCR, for one car.
class ScrServer {
public:
    /// Throws std::system_error. `clientId` is what a handshake must begin with.
    ScrServer(const scr::Endpoint& local, std::string clientId);

    scr::Endpoint local() const { return socket_.local(); }
    /// It has shaken hands since the last `dismiss`.
    bool hasClient() const { return client_.has_value(); }
    const scr::RayAngles& rayAngles() const { return rayAngles_; }
    /// The newest that has come since the last call.
    std::optional<Action> takeAction() { return std::exchange(action_, std::nullopt); }

    /// Reads what has arrived. If nothing has, it waits for that until `deadline`.
    void listen(scr::Clock::time_point deadline = {});
    void send(const Sensors& sensors);
    /// Sends a notice that ends the race. The next race needs a new handshake.
    void dismiss(std::string_view notice);

private:
    void read(const scr::Datagram& datagram);
    void greet(const scr::Endpoint& client, const scr::RayAngles& angles);

    scr::UdpSocket socket_;
    std::string clientId_;
    std::optional<scr::Endpoint> client_;
    scr::RayAngles rayAngles_ = SensorSetup().rayAnglesDeg;
    std::string lastState_;
    std::optional<Action> action_;
    scr::Clock::time_point lastHeard_;
};

} // namespace simwright::racing
