#pragma once

#include "Courier.h"
#include "Http.h"
#include "Options.h"

#include <QThread>

#include <future>

namespace simwright::http_api {

struct Deliveries {
    Delivery readings;
    Delivery notices;
};

/// The run's side of all that touches the network, which has a thread and an event loop of its own.
/// Nothing here waits for a client or a receiver, but for the grace that `close` gives.
class Gateway {
public:
    /// Listens, or throws InputError. `wake` is called on the network's thread when a request has come.
    Gateway(const Options& options, std::function<void()> wake);
    ~Gateway();

    /// Such as http://127.0.0.1:8642/v1.
    QString url() const { return url_.toString(); }
    bool needsToken() const { return needsToken_; }

    std::vector<Request> takeRequests();
    void answer(RequestId id, Response response);
    /// These do nothing without a receiver.
    void pushReadings(Courier::Message message);
    void postNotice(Courier::Message message);
    Deliveries deliveries() const;

    /// Gives answers and messages up to `grace` to leave, and ends the thread. Call nothing afterwards.
    Deliveries close(std::chrono::milliseconds grace);

private:
    struct Network;

    void serve(const Options& options, const QByteArray& token, std::promise<quint16>& port);

    std::function<void()> wake_;
    std::mutex mutex_;
    std::vector<Request> requests_;
    QUrl url_;
    bool needsToken_ = false;
    /// On the thread's stack.
    Network* network_ = nullptr;
    Deliveries finalDeliveries_;
    std::unique_ptr<QThread> thread_;
};

} // namespace simwright::http_api
