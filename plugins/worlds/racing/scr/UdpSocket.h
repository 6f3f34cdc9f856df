#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace simwright::racing::scr {

using Clock = std::chrono::steady_clock;

/// An IPv4 address and a port, both in the host's byte order.
struct Endpoint {
    std::uint32_t address = 0x7f000001;
    std::uint16_t port = 0;

    /// Takes a name or dotted numbers. Throws std::runtime_error if it is neither.
    static Endpoint resolve(const std::string& host, std::uint16_t port);
    /// "127.0.0.1:3001".
    std::string text() const;
    bool operator==(const Endpoint&) const = default;
};

struct Datagram {
    /// Valid until the socket's next `receive`.
    std::string_view text;
    Endpoint sender;
};

/// Never blocks but in `wait`, and needs no event loop. The two makers throw std::system_error.
class UdpSocket {
public:
    /// Port 0 takes a free one.
    static UdpSocket boundTo(const Endpoint& local);
    /// It hears from `peer` alone.
    static UdpSocket connectedTo(const Endpoint& peer);

    UdpSocket(UdpSocket&& other) noexcept;
    UdpSocket& operator=(UdpSocket&& other) noexcept;
    ~UdpSocket();

    Endpoint local() const;
    /// A datagram that cannot be sent counts as lost.
    void send(std::string_view text);
    void sendTo(const Endpoint& peer, std::string_view text) const;
    /// Empty if nothing has arrived.
    std::optional<Datagram> receive();
    /// Whether the peer's computer has said, since the last call, that nothing listens at its port.
    bool takeRefusal();

    /// Returns when one of them has news, or at the deadline.
    static void wait(std::span<const UdpSocket* const> sockets, Clock::time_point deadline);
    void wait(Clock::time_point deadline) const;

private:
    UdpSocket();

    int descriptor_ = -1;
    bool wasRefused_ = false;
    std::vector<char> buffer_;
};

} // namespace simwright::racing::scr
