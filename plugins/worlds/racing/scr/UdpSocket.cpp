#include "racing/scr/UdpSocket.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

namespace simwright::racing::scr {
namespace {

constexpr std::size_t longestDatagram = 65536;

struct SocketAddress {
    sockaddr_in raw{};
    socklen_t size = sizeof(sockaddr_in);

    SocketAddress() = default;
    explicit SocketAddress(const Endpoint& endpoint)
    {
        raw.sin_family = AF_INET;
        raw.sin_addr.s_addr = htonl(endpoint.address);
        raw.sin_port = htons(endpoint.port);
    }

    sockaddr* get() { return reinterpret_cast<sockaddr*>(&raw); }
    Endpoint endpoint() const { return {ntohl(raw.sin_addr.s_addr), ntohs(raw.sin_port)}; }
};

int checked(int result)
{
    if (result < 0)
        throw std::system_error(errno, std::generic_category());
    return result;
}

} // namespace

Endpoint Endpoint::resolve(const std::string& host, std::uint16_t port)
{
    const addrinfo hints{.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), nullptr, &hints, &found))
        throw std::runtime_error("'" + host + "' has no IPv4 address: " + gai_strerror(error));
    const Endpoint endpoint{ntohl(reinterpret_cast<sockaddr_in*>(found->ai_addr)->sin_addr.s_addr), port};
    freeaddrinfo(found);
    return endpoint;
}

std::string Endpoint::text() const
{
    std::array<char, INET_ADDRSTRLEN> dotted{};
    const SocketAddress own(*this);
    inet_ntop(AF_INET, &own.raw.sin_addr, dotted.data(), dotted.size());
    return std::string(dotted.data()) + ':' + std::to_string(port);
}

UdpSocket::UdpSocket()
    : descriptor_(checked(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0))),
      buffer_(longestDatagram)
{
}

UdpSocket UdpSocket::boundTo(const Endpoint& local)
{
    UdpSocket made;
    SocketAddress address(local);
    checked(bind(made.descriptor_, address.get(), address.size));
    return made;
}

UdpSocket UdpSocket::connectedTo(const Endpoint& peer)
{
    UdpSocket made;
    SocketAddress address(peer);
    checked(connect(made.descriptor_, address.get(), address.size));
    return made;
}

UdpSocket::UdpSocket(UdpSocket&& other) noexcept
{
    *this = std::move(other);
}

UdpSocket& UdpSocket::operator=(UdpSocket&& other) noexcept
{
    std::swap(descriptor_, other.descriptor_);
    std::swap(wasRefused_, other.wasRefused_);
    std::swap(buffer_, other.buffer_);
    return *this;
}

UdpSocket::~UdpSocket()
{
    if (descriptor_ >= 0)
        close(descriptor_);
}

Endpoint UdpSocket::local() const
{
    SocketAddress address;
    checked(getsockname(descriptor_, address.get(), &address.size));
    return address.endpoint();
}

void UdpSocket::send(std::string_view text)
{
    if (::send(descriptor_, text.data(), text.size(), 0) < 0)
        wasRefused_ |= errno == ECONNREFUSED;
}

void UdpSocket::sendTo(const Endpoint& peer, std::string_view text) const
{
    SocketAddress address(peer);
    sendto(descriptor_, text.data(), text.size(), 0, address.get(), address.size);
}

std::optional<Datagram> UdpSocket::receive()
{
    SocketAddress sender;
    const ssize_t size = recvfrom(descriptor_, buffer_.data(), buffer_.size(), 0, sender.get(), &sender.size);
    if (size >= 0)
        return Datagram{{buffer_.data(), static_cast<std::size_t>(size)}, sender.endpoint()};
    if (errno != ECONNREFUSED)
        return std::nullopt;
    // The refusal is reported ahead of what the peer sent before it left.
    wasRefused_ = true;
    return receive();
}

bool UdpSocket::takeRefusal()
{
    return std::exchange(wasRefused_, false);
}

void UdpSocket::wait(std::span<const UdpSocket* const> sockets, Clock::time_point deadline)
{
    std::vector<pollfd> watched;
    for (const UdpSocket* one : sockets)
        watched.push_back({one->descriptor_, POLLIN, 0});
    const std::chrono::nanoseconds left = std::max(deadline - Clock::now(), Clock::duration::zero());
    const timespec timeout{left.count() / 1'000'000'000, left.count() % 1'000'000'000};
    ppoll(watched.data(), watched.size(), &timeout, nullptr);
}

void UdpSocket::wait(Clock::time_point deadline) const
{
    wait(std::array{this}, deadline);
}

} // namespace simwright::racing::scr
