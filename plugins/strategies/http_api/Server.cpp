#include "Server.h"

#include "Guard.h"

#include <QJsonDocument>
#include <QMetaEnum>
#include <QNetworkProxy>
#include <QTcpServer>

namespace simwright::http_api {
namespace {

constexpr qint64 largestRequest = qint64{1} << 20;
constexpr std::size_t mostWaiting = 256;

Response runHasEnded()
{
    return refusal(Status::ServiceUnavailable, "the run has ended");
}

QByteArray textOf(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
}

/// Qt's server would buffer a request of any size.
class Connection final : public QTcpSocket {
public:
    // Made before the server sees it, so this slot comes before the one that reads.
    explicit Connection(QObject* parent) : QTcpSocket(parent)
    {
        connect(this, &QIODevice::readyRead, this, [this] {
            if ((requestSize_ += bytesAvailable()) > largestRequest)
                turnAway();
        });
    }

    void endRequest() { requestSize_ = 0; }

private:
    void turnAway()
    {
        disconnect(this, &QIODevice::readyRead, nullptr, nullptr);
        if (isTransactionStarted())
            commitTransaction();
        // Closing on a client that is still sending would lose it the answer.
        connect(this, &QIODevice::readyRead, this, [this] { skip(bytesAvailable()); });
        const QByteArray body = textOf(refusal(Status::PayloadTooLarge, "a request is at most 1 MiB").json);
        write("HTTP/1.1 413 Payload Too Large\r\nContent-Type: application/json\r\nConnection: close\r\n"
              "Content-Length: " +
              QByteArray::number(body.size()) + "\r\n\r\n" + body);
    }

    qint64 requestSize_ = 0;
};

} // namespace

class Listener final : public QTcpServer {
public:
    using QTcpServer::QTcpServer;

private:
    void incomingConnection(qintptr descriptor) override
    {
        auto* connection = new Connection(this);
        connection->setSocketDescriptor(descriptor);
        connection->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        addPendingConnection(connection);
    }
};

Server::Server(QByteArray token, std::function<void(Request)> pass)
    : token_(std::move(token)), pass_(std::move(pass)), listener_(new Listener(&http_))
{
    listener_->setProxy(QNetworkProxy::NoProxy);
    // Routing is left to the run's thread, so to Qt every route is a missing one.
    http_.setMissingHandler([this](const QHttpServerRequest& request, QHttpServerResponder&& responder) {
        receive(request, std::move(responder));
    });
}

quint16 Server::listen(const QHostAddress& address, quint16 port)
{
    if (!listener_->listen(address, port))
        throw std::runtime_error(listener_->errorString().toStdString());
    http_.bind(listener_);
    return listener_->serverPort();
}

void Server::receive(const QHttpServerRequest& request, QHttpServerResponder&& responder)
{
    using Method = QHttpServerRequest::Method;
    auto* connection = static_cast<Connection*>(responder.socket());
    connection->endRequest();
    // The refusal of a HEAD has a body, which the client would take for the next answer.
    const bool isLast = request.value("Connection").toLower() == "close" || request.method() == Method::Head;
    const auto id = static_cast<RequestId>(++received_);
    waiting_.emplace(id, Waiting{std::move(responder), connection, isLast});

    const Credentials credentials{request.value("Host"), request.value("Origin"),
                                  request.value("Authorization")};
    const QString method = QMetaEnum::fromType<Method>().valueToKey(static_cast<int>(request.method()));
    if (const std::optional<Response> denial = denialOf(credentials, token_))
        answer(id, *denial);
    else if (!listener_->isListening())
        answer(id, runHasEnded());
    else if (waiting_.size() > mostWaiting)
        answer(id, refusal(Status::TooManyRequests, "too many requests are waiting for the run"));
    else
        pass_({id, method.toUpper(), request.url().path(), request.query(), request.value("Content-Type"),
               request.body()});
}

void Server::answer(RequestId id, const Response& response)
{
    const auto entry = waiting_.extract(id);
    if (!entry || !entry.mapped().socket || entry.mapped().socket->state() != QAbstractSocket::ConnectedState)
        return;
    auto& [responder, socket, isLastOfConnection] = entry.mapped();
    const QByteArray body = response.yaml.isEmpty() ? textOf(response.json) : response.yaml;
    responder.writeStatusLine(response.status);
    responder.writeHeaders(
        {{"Content-Type", response.yaml.isEmpty() ? "application/json" : "application/yaml"},
         {"Content-Length", QByteArray::number(body.size())},
         {"Cache-Control", "no-store"},
         {"X-Content-Type-Options", "nosniff"}});
    for (const auto& [name, value] : response.headers)
        responder.writeHeader(name, value);
    if (isLastOfConnection)
        responder.writeHeader("Connection", "close");
    responder.writeBody(body);
    if (isLastOfConnection)
        socket->disconnectFromHost();
}

void Server::close()
{
    listener_->close();
    while (!waiting_.empty())
        answer(waiting_.begin()->first, runHasEnded());
}

bool Server::isIdle() const
{
    return std::ranges::none_of(listener_->findChildren<QTcpSocket*>(), &QTcpSocket::bytesToWrite);
}

} // namespace simwright::http_api
