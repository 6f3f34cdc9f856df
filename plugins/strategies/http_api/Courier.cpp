#include "Courier.h"

#include <QNetworkProxy>
#include <QNetworkReply>

namespace simwright::http_api {
namespace {

using namespace std::chrono_literals;

constexpr auto shelfLife = 250ms;
constexpr auto longestPost = 2s;
constexpr auto firstRetry = 100ms;
constexpr int mostDoublings = 4;

/// `status` is 0 if no answer came. Any other refusal would only be repeated, and hold up the queue.
bool isWorthRetrying(int status)
{
    return status == 0 || status == 408 || status == 429 || status >= 500;
}

} // namespace

Courier::Courier(QUrl url, Terms terms) : url_(std::move(url)), terms_(std::move(terms))
{
    // Messages go to the address that the user gave, and to no other.
    network_.setProxy(QNetworkProxy::NoProxy);
    network_.setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    network_.setAutoDeleteReplies(true);
    retryTimer_.setSingleShot(true);
    connect(&retryTimer_, &QTimer::timeout, this, &Courier::post);
}

void Courier::send(Message message)
{
    const std::scoped_lock lock(mutex_);
    queue_.push_back({std::move(message), Clock::now()});
    if (queue_.size() > terms_.capacity) {
        queue_.pop_front();
        ++delivery_.dropped;
    } else {
        ++delivery_.pending;
    }
    if (!std::exchange(isBusy_, true))
        QMetaObject::invokeMethod(this, &Courier::postNext, Qt::QueuedConnection);
}

Delivery Courier::delivery() const
{
    const std::scoped_lock lock(mutex_);
    return delivery_;
}

bool Courier::isIdle() const
{
    const std::scoped_lock lock(mutex_);
    return !isBusy_ || failuresInARow_ > 0;
}

void Courier::postNext()
{
    std::unique_lock lock(mutex_);
    while (terms_.isPerishable && queue_.size() > 1 && Clock::now() - queue_.front().since > shelfLife) {
        queue_.pop_front();
        --delivery_.pending;
        ++delivery_.dropped;
    }
    isBusy_ = !queue_.empty();
    if (!isBusy_)
        return;
    const Message message = std::move(queue_.front().message);
    queue_.pop_front();
    lock.unlock();
    body_ = message();
    post();
}

void Courier::post()
{
    QNetworkRequest request(url_);
    request.setHeader(QNetworkRequest::ContentTypeHeader, terms_.contentType);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    QNetworkReply* reply = network_.post(request, body_);
    connect(reply, &QIODevice::readyRead, reply, [reply] { reply->skip(reply->bytesAvailable()); });
    connect(reply, &QNetworkReply::finished, this, [this, reply] { settle(*reply); });
    QTimer::singleShot(longestPost, reply, &QNetworkReply::abort);
}

void Courier::settle(QNetworkReply& reply)
{
    const int status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    const bool isSent = status / 100 == 2;
    const bool isRetried = !terms_.isPerishable && isWorthRetrying(status);
    {
        const std::scoped_lock lock(mutex_);
        ++(isSent ? delivery_.sent : (isRetried ? delivery_.retries : delivery_.dropped));
        delivery_.pending -= isRetried ? 0 : 1;
        if (status != 0 && !isSent)
            delivery_.lastError = QStringLiteral("it answered %1").arg(status);
        else if (reply.error() == QNetworkReply::OperationCanceledError && !isSent)
            delivery_.lastError = QStringLiteral("it did not answer in %1 s").arg(longestPost.count());
        else if (!isSent)
            delivery_.lastError = reply.errorString();
    }
    failuresInARow_ = isWorthRetrying(status) ? std::min(failuresInARow_, mostDoublings) + 1 : 0;
    if (isRetried)
        retryTimer_.start(firstRetry * (1 << (failuresInARow_ - 1)));
    else
        postNext();
}

} // namespace simwright::http_api
