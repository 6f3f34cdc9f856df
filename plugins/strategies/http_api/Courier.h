#pragma once

#include <QNetworkAccessManager>
#include <QTimer>
#include <QUrl>

#include <chrono>
#include <deque>
#include <functional>
#include <mutex>

namespace simwright::http_api {

/// What became of the messages for one receiver.
struct Delivery {
    qint64 sent = 0;
    qint64 dropped = 0;
    /// Neither sent nor dropped yet.
    qint64 pending = 0;
    qint64 retries = 0;
    QString lastError;
};

/// Posts messages to one URL, in order and one at a time, from the thread that made it.
/// `send` and `delivery` are for any thread, and never wait for the receiver.
class Courier : public QObject {
public:
    struct Terms {
        QByteArray contentType;
        /// Beyond this many waiting, the oldest is dropped.
        std::size_t capacity;
        /// Each message supersedes the last: it gets one try, and none once it is stale.
        bool isPerishable;
    };
    /// Makes the body, on the courier's thread and only if the message gets its turn.
    using Message = std::function<QByteArray()>;

    Courier(QUrl url, Terms terms);

    void send(Message message);
    Delivery delivery() const;
    /// Nothing is left that is likely to get through.
    bool isIdle() const;

private:
    using Clock = std::chrono::steady_clock;

    struct Queued {
        Message message;
        Clock::time_point since;
    };

    void postNext();
    void post();
    void settle(QNetworkReply& reply);

    QUrl url_;
    Terms terms_;
    QNetworkAccessManager network_;
    QTimer retryTimer_;
    QByteArray body_;
    int failuresInARow_ = 0;

    mutable std::mutex mutex_;
    std::deque<Queued> queue_;
    /// A message is on its way, or `postNext` is about to run.
    bool isBusy_ = false;
    Delivery delivery_;
};

} // namespace simwright::http_api
