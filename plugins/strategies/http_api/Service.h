#pragma once

#include "Gateway.h"
#include "Router.h"
#include "Switchboard.h"

namespace simwright::http_api {

/// The open API of one run, on the run's thread: its routes, and the lock-step.
class Service {
public:
    /// Listens, or throws InputError.
    Service(const Options& options, RunContext& context, LinkHost& host);

    void start(const cardeck::Voyage& voyage) { observation_.start(voyage); }
    /// Takes note of a cycle, and sends its readings and notices.
    void observe(const cardeck::Situation& situation, const cardeck::Signals& signalling);
    Pace exchange();
    Deliveries close();

private:
    using Clock = std::chrono::steady_clock;

    /// A step that a client waits for.
    struct Step {
        RequestId request;
        Time end;
        QJsonArray readings;
    };

    void addReadingRoutes();
    void addActingRoutes();
    QJsonObject status() const;
    void beginStep(const Router::Call& call);
    void answerStep();
    void checkClientIsAlive();

    const Options& options_;
    RunContext& context_;
    LinkHost& host_;
    Observation observation_;
    Switchboard switchboard_;
    Router router_;
    std::optional<Step> step_;
    /// The sequence number of the last notice that a step has returned.
    qint64 noticesReturned_ = 0;
    Clock::time_point lastHeard_ = Clock::now();
    Gateway gateway_;
};

} // namespace simwright::http_api
