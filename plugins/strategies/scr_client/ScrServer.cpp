#include "ScrServer.h"

namespace simwright::racing {
namespace {

/// So that a flood cannot keep the run from going on.
constexpr int mostDatagramsAtOnce = 256;
/// Clients repeat their init every second until it is answered.
constexpr std::chrono::milliseconds silenceBeforeHandshake{800};

} // namespace

ScrServer::ScrServer(const scr::Endpoint& local, std::string clientId)
    : socket_(scr::UdpSocket::boundTo(local)), clientId_(std::move(clientId))
{
}

void ScrServer::listen(scr::Clock::time_point deadline)
{
    if (deadline != scr::Clock::time_point())
        socket_.wait(deadline);
    for (int count = 0; count < mostDatagramsAtOnce; ++count) {
        const std::optional<scr::Datagram> datagram = socket_.receive();
        if (!datagram)
            return;
        read(*datagram);
    }
}

void ScrServer::read(const scr::Datagram& datagram)
{
    const scr::Clock::time_point now = scr::Clock::now();
    if (const std::optional<scr::RayAngles> angles = scr::parseInit(datagram.text, clientId_)) {
        // After a silence, our answer was lost or the client was started again. Before, it is a stray.
        if (!client_ || now - lastHeard_ > silenceBeforeHandshake)
            greet(datagram.sender, *angles);
        return;
    }
    if (!client_)
        return;
    // From the client, any text is an action, as with SCR's own server. From others, only a real one.
    const std::optional<scr::Reply> reply = scr::parseReply(datagram.text);
    if (reply || (datagram.sender == *client_ && !action_)) {
        action_ = reply.value_or(scr::blankReply).action;
        lastHeard_ = now;
    }
}

void ScrServer::greet(const scr::Endpoint& client, const scr::RayAngles& angles)
{
    client_ = client;
    rayAngles_ = angles;
    lastHeard_ = scr::Clock::now();
    socket_.sendTo(client, scr::identified);
    if (!lastState_.empty())
        socket_.sendTo(client, lastState_);
}

void ScrServer::send(const Sensors& sensors)
{
    lastState_ = scr::formatState({sensors});
    if (client_)
        socket_.sendTo(*client_, lastState_);
}

void ScrServer::dismiss(std::string_view notice)
{
    if (client_)
        socket_.sendTo(*client_, notice);
    client_.reset();
    action_.reset();
    lastState_.clear();
}

} // namespace simwright::racing
