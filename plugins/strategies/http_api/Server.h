#pragma once

#include "Http.h"

#include <QHttpServer>
#include <QPointer>
#include <QTcpSocket>

#include <functional>
#include <map>

namespace simwright::http_api {

class Listener;

/// Takes requests, turns away those that may not ask, and holds the others until they are answered.
/// It belongs to the thread that made it.
class Server {
public:
    Server(QByteArray token, std::function<void(Request)> pass);

    /// Returns the port. Throws std::runtime_error with the system's reason.
    quint16 listen(const QHostAddress& address, quint16 port);
    void answer(RequestId id, const Response& response);
    /// Frees the port, and answers whoever waits or asks from now on that the run has ended.
    void close();
    /// Every answer has left.
    bool isIdle() const;

private:
    struct Waiting {
        QHttpServerResponder responder;
        /// Null once the client has gone, and the responder must not be used.
        QPointer<QTcpSocket> socket;
        bool isLastOfConnection;
    };

    void receive(const QHttpServerRequest& request, QHttpServerResponder&& responder);

    QByteArray token_;
    std::function<void(Request)> pass_;
    QHttpServer http_;
    Listener* listener_;
    std::map<RequestId, Waiting> waiting_;
    std::uint64_t received_ = 0;
};

} // namespace simwright::http_api
