#pragma once

#include "tests/support/Files.h"

#include <QJsonArray>
#include <QProcess>
#include <QTcpServer>
#include <QTcpSocket>

#include <map>

// The two ends of the API, as a user has them. All of it is on loopback.
namespace simwright::testing {

struct Answer {
    /// 0 if none came.
    int status = 0;
    QByteArray head;
    QByteArray body;

    QJsonObject json() const { return parseObject(body); }
};

/// Speaks HTTP over one connection, so that a test decides every byte. Events are processed while it waits.
class Client {
public:
    /// From the line that announces the address.
    explicit Client(const QString& announcement);

    /// An empty value leaves a header out.
    std::map<QByteArray, QByteArray> headers;
    quint16 port;

    /// `request` is such as "GET /v1/status".
    void send(const QByteArray& request, const QByteArray& body = {});
    Answer receive();
    Answer ask(const QByteArray& request, const QByteArray& body = {});
    QJsonObject get(const QByteArray& path) { return ask("GET " + path).json(); }
    QJsonObject step(int ms)
    {
        return ask("POST /v1/step", "{\"ms\": " + QByteArray::number(ms) + '}').json();
    }
    void hangUp() { socket_.abort(); }

private:
    QTcpSocket socket_;
};

/// Takes the API's posts.
class Receiver {
public:
    Receiver();

    QString url() const { return QStringLiteral("http://127.0.0.1:%1/in").arg(server_.serverPort()); }
    quint16 port() const { return server_.serverPort(); }
    void close() { server_.close(); }

    /// The status for the post of this number, from 0. With 0 it never answers.
    std::function<int(qsizetype)> statusFor = [](qsizetype) { return 200; };
    /// The bodies of all posts, and of those answered with 200.
    QList<QByteArray> tried;
    QList<QByteArray> accepted;

private:
    QTcpServer server_;
};

QString exampleScenario();

/// simwright-cli running a scenario with the API on a free port.
class ServedRun {
public:
    /// `settings` are for --set, after "strategies.api." unless they have a dot in their path.
    explicit ServedRun(const QStringList& settings = {"lock_step=true"}, const QStringList& arguments = {},
                       const QStringList& environment = {});
    ~ServedRun();

    /// The first line of standard error.
    const QString& announcement() const { return announcement_; }
    QString url() const;
    /// Waits for it to exit.
    ProgramResult result();

private:
    QProcess process_;
    QString announcement_;
};

} // namespace simwright::testing
