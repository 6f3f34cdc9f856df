#include "tests/plugins/http_api/Peers.h"

#include <QEventLoop>
#include <QNetworkProxy>
#include <QRegularExpression>
#include <QTimer>

namespace simwright::testing {
namespace {

constexpr int patienceMs = 60'000;

/// Processes events until `isDone`, or gives up.
void await(const std::function<bool()>& isDone)
{
    QTimer patience;
    patience.setSingleShot(true);
    patience.start(patienceMs);
    while (!isDone() && patience.isActive())
        QEventLoop().processEvents(QEventLoop::WaitForMoreEvents);
}

/// Takes one whole request or response from the socket, if it has one.
std::optional<Answer> takeMessage(QTcpSocket& socket)
{
    static const QRegularExpression length("\r\ncontent-length: (\\d+)",
                                           QRegularExpression::CaseInsensitiveOption);
    const QByteArray start = socket.peek(4096);
    const qsizetype headSize = start.indexOf("\r\n\r\n") + 4;
    const qsizetype bodySize = length.match(start.left(headSize)).captured(1).toInt();
    if (headSize < 4 || socket.bytesAvailable() < headSize + bodySize)
        return std::nullopt;
    return Answer{start.mid(9, 3).toInt(), socket.read(headSize), socket.read(bodySize)};
}

QRegularExpressionMatch addressIn(const QString& announcement)
{
    return QRegularExpression("http://127\\.0\\.0\\.1:(\\d+)/v1").match(announcement);
}

} // namespace

Client::Client(const QString& announcement) : port(addressIn(announcement).captured(1).toUShort())
{
    if (port == 0)
        qWarning("no address in: %s", qPrintable(announcement));
    headers = {{"Host", "127.0.0.1:" + QByteArray::number(port)}, {"Content-Type", "application/json"}};
    socket_.setProxy(QNetworkProxy::NoProxy);
}

void Client::send(const QByteArray& request, const QByteArray& body)
{
    if (socket_.state() == QAbstractSocket::UnconnectedState) {
        socket_.connectToHost(QHostAddress::LocalHost, port);
        socket_.waitForConnected();
    }
    QByteArray text = request + " HTTP/1.1\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n";
    for (const auto& [name, value] : headers)
        text += value.isEmpty() ? QByteArray() : name + ": " + value + "\r\n";
    socket_.write(text + "\r\n" + body);
    socket_.flush();
}

Answer Client::receive()
{
    std::optional<Answer> answer;
    await([&] {
        return (answer = takeMessage(socket_)) || socket_.state() == QAbstractSocket::UnconnectedState;
    });
    if (answer && answer->head.contains("Connection: close"))
        hangUp();
    return answer.value_or(Answer());
}

Answer Client::ask(const QByteArray& request, const QByteArray& body)
{
    send(request, body);
    return receive();
}

Receiver::Receiver()
{
    server_.setProxy(QNetworkProxy::NoProxy);
    server_.listen(QHostAddress::LocalHost);
    QObject::connect(&server_, &QTcpServer::newConnection, &server_, [this] {
        QTcpSocket* socket = server_.nextPendingConnection();
        QObject::connect(socket, &QIODevice::readyRead, socket, [this, socket] {
            const std::optional<Answer> post = takeMessage(*socket);
            if (!post)
                return;
            const int status = statusFor(tried.size());
            tried.append(post->body);
            if (status == 200)
                accepted.append(post->body);
            if (status != 0)
                socket->write("HTTP/1.1 " + QByteArray::number(status) + " X\r\nContent-Length: 0\r\n\r\n");
        });
    });
}

QString exampleScenario()
{
    return sourcePath("scenarios/cardeck/outside-control.sim.json");
}

ServedRun::ServedRun(const QStringList& settings, const QStringList& arguments,
                     const QStringList& environment)
{
    QStringList line = QStringList{"SIMWRIGHT_API_TOKEN="} + environment;
    line << buildPath("bin/simwright-cli") << "run" << exampleScenario() << "--json" << arguments;
    for (const QString& setting : QStringList{"port=0"} + settings)
        line << "--set" << (setting.section('=', 0, 0).contains('.') ? setting : "strategies.api." + setting);
    process_.setReadChannel(QProcess::StandardError);
    process_.start("env", line);
    await([this] { return process_.canReadLine() || process_.state() == QProcess::NotRunning; });
    announcement_ = QString::fromUtf8(process_.readLine());
}

ServedRun::~ServedRun()
{
    process_.kill();
    process_.waitForFinished();
}

QString ServedRun::url() const
{
    return addressIn(announcement_).captured();
}

ProgramResult ServedRun::result()
{
    await([this] { return process_.state() == QProcess::NotRunning; });
    const bool exited =
        process_.state() == QProcess::NotRunning && process_.exitStatus() == QProcess::NormalExit;
    return {exited ? process_.exitCode() : -1, QString::fromUtf8(process_.readAllStandardOutput()),
            QString::fromUtf8(process_.readAllStandardError())};
}

} // namespace simwright::testing
