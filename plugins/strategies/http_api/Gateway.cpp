#include "Gateway.h"

#include "Server.h"

#include <QDeadlineTimer>
#include <QEventLoop>

namespace simwright::http_api {
namespace {

using namespace std::chrono_literals;

const Courier::Terms readingTerms{"application/json", 4, true};
/// Three notices a vehicle, for several full ships.
const Courier::Terms noticeTerms{"application/xml", 4096, false};

} // namespace

struct Gateway::Network {
    QEventLoop loop;
    Server server;
    std::optional<Courier> readings;
    std::optional<Courier> notices;

    bool isIdle() const
    {
        return server.isIdle() && (!readings || readings->isIdle()) && (!notices || notices->isIdle());
    }
};

Gateway::Gateway(const Options& options, std::function<void()> wake) : wake_(std::move(wake))
{
    const QByteArray token = options.readToken();
    needsToken_ = !token.isEmpty();
    std::promise<quint16> promise;
    std::future<quint16> port = promise.get_future();
    thread_.reset(QThread::create(
        [this, options, token, promise = std::move(promise)]() mutable { serve(options, token, promise); }));
    thread_->setObjectName("http_api");
    thread_->start();
    try {
        url_.setPort(port.get());
    } catch (const std::exception& error) {
        thread_->wait();
        throw InputError(options.settings.problem(
            "port", QStringLiteral("cannot listen on port %1 of %2: %3. Port 0 picks a free one")
                        .arg(QString::number(options.port), options.address.toString(), error.what())));
    }
    url_.setScheme("http");
    url_.setHost(options.address.toString());
    url_.setPath("/v1");
}

Gateway::~Gateway()
{
    if (network_)
        close(0ms);
}

void Gateway::serve(const Options& options, const QByteArray& token, std::promise<quint16>& port)
{
    const auto queue = [this](Request request) {
        {
            const std::scoped_lock lock(mutex_);
            requests_.push_back(std::move(request));
        }
        wake_();
    };
    Network network{QEventLoop(), Server(token, queue)};
    if (!options.readingsUrl.isEmpty())
        network.readings.emplace(options.readingsUrl, readingTerms);
    if (!options.noticesUrl.isEmpty())
        network.notices.emplace(options.noticesUrl, noticeTerms);
    try {
        const quint16 taken = network.server.listen(options.address, options.port);
        network_ = &network;
        port.set_value(taken);
    } catch (const std::exception&) {
        port.set_exception(std::current_exception());
        return;
    }
    network.loop.exec();
    finalDeliveries_ = deliveries();
}

std::vector<Request> Gateway::takeRequests()
{
    const std::scoped_lock lock(mutex_);
    return std::exchange(requests_, {});
}

void Gateway::answer(RequestId id, Response response)
{
    QMetaObject::invokeMethod(
        &network_->loop,
        [this, id, response = std::move(response)] { network_->server.answer(id, response); },
        Qt::QueuedConnection);
}

void Gateway::pushReadings(Courier::Message message)
{
    if (network_->readings)
        network_->readings->send(std::move(message));
}

void Gateway::postNotice(Courier::Message message)
{
    if (network_->notices)
        network_->notices->send(std::move(message));
}

Deliveries Gateway::deliveries() const
{
    return {network_->readings ? network_->readings->delivery() : Delivery(),
            network_->notices ? network_->notices->delivery() : Delivery()};
}

Deliveries Gateway::close(std::chrono::milliseconds grace)
{
    const auto windDown = [network = network_, deadline = QDeadlineTimer(grace)] {
        network->server.close();
        auto* check = new QTimer(&network->loop);
        check->callOnTimeout([network, deadline] {
            if (network->isIdle() || deadline.hasExpired())
                network->loop.quit();
        });
        check->start(2ms);
    };
    QMetaObject::invokeMethod(&network_->loop, windDown, Qt::QueuedConnection);
    thread_->wait();
    network_ = nullptr;
    return finalDeliveries_;
}

} // namespace simwright::http_api
