#include "Service.h"

#include "Body.h"

#include <QFile>
#include <QJsonDocument>

namespace simwright::http_api {
namespace {

using namespace std::chrono_literals;
using Call = Router::Call;

constexpr qint64 cycleMs = cardeck::cycle / 1ms;
/// Bounds the size of an answer, which holds the readings of every cycle.
constexpr qint64 longestStepMs = 60'000;

QJsonObject deliveryJson(const Delivery& delivery)
{
    return {{"sent", delivery.sent},
            {"dropped", delivery.dropped},
            {"pending", delivery.pending},
            {"retries", delivery.retries},
            {"last_error", delivery.lastError.isEmpty() ? QJsonValue() : QJsonValue(delivery.lastError)}};
}

Response openApiFile()
{
    QFile file(":/http_api/openapi.yaml");
    if (!file.open(QIODevice::ReadOnly))
        throw std::logic_error("it was built without its OpenAPI file");
    return {.yaml = file.readAll()};
}

} // namespace

Service::Service(const Options& options, RunContext& context, LinkHost& host)
    : options_(options),
      context_(context),
      host_(host),
      switchboard_(observation_, host),
      gateway_(options, [&host] { host.wake(); })
{
    addReadingRoutes();
    addActingRoutes();
    host.announce("the API listens on " + gateway_.url() +
                  (gateway_.needsToken() ? " and needs its token" : "") +
                  (options.isLockStep ? " (lock-step: time passes when a client asks for a step)" : ""));
}

void Service::addReadingRoutes()
{
    const auto get = [this](const QString& pattern, auto describe, const QStringList& parameters = {}) {
        router_.add(
            "GET", pattern, [describe](const Call& call) { return Response{describe(call)}; }, parameters);
    };
    get("/v1", [this](const Call&) {
        return QJsonObject{{"routes", QJsonArray::fromStringList(router_.names())}};
    });
    router_.add("GET", "/v1/openapi.yaml", [](const Call&) { return openApiFile(); });
    get("/v1/status", [this](const Call&) { return status(); });
    get("/v1/site",
        [this](const Call&) { return siteJson(observation_.voyage->site, observation_.voyage->posts); });
    get("/v1/vehicles", [this](const Call&) {
        return vehiclesJson(observation_.voyage->site, observation_.voyage->vehicles);
    });
    get("/v1/plan", [this](const Call&) { return planJson(*observation_.voyage); });
    const auto notices = [this](const Call& call) {
        bool isNumber = true;
        const QUrlQuery& query = call.request.query;
        const qint64 after =
            query.hasQueryItem("after") ? query.queryItemValue("after").toLongLong(&isNumber) : 0;
        if (!isNumber || after < 0)
            refuse(Status::BadRequest, "expected a sequence number, from 0", "after");
        return QJsonObject{{"notices", observation_.noticesAfter(after)}};
    };
    get("/v1/notices", notices, {"after"});
    get("/v1/readings", [this](const Call&) { return frameJson(observation_.frame); });
    get("/v1/readings/{id}", [this](const Call& call) {
        const auto post = cardeck::findNamed(observation_.voyage->posts, call.id);
        if (!post)
            refuse(Status::NotFound, QStringLiteral("there is no sensor '%1'").arg(call.id));
        return readingJson(observation_.frame, static_cast<qsizetype>(*post));
    });
    get("/v1/signals", [this](const Call&) { return switchboard_.allStates(); });
    for (const QString& collection : Switchboard::collections())
        get("/v1/" + collection + "/{id}",
            [this, collection](const Call& call) { return switchboard_.state(collection, call.id); });
}

void Service::addActingRoutes()
{
    for (const QString& collection : Switchboard::collections()) {
        router_.add("PUT", "/v1/" + collection + "/{id}", [this, collection](const Call& call) {
            switchboard_.set(collection, call.id, call.body);
            return Response{switchboard_.state(collection, call.id)};
        });
    }
    router_.add("PUT", "/v1/phase", [this](const Call& call) {
        switchboard_.setPhase(call.body);
        return Response{status()};
    });
    router_.add("POST", "/v1/commands", [this](const Call& call) {
        requireKeys(call.body, {"commands"});
        if (!call.body["commands"].isArray())
            refuse(Status::BadRequest, "expected a list of commands", "commands");
        const QJsonArray commands = call.body["commands"].toArray();
        switchboard_.carryOut(commands);
        return Response{{{"applied", commands.size()}, {"time_s", toSeconds(context_.now())}}};
    });
    router_.add("POST", "/v1/step", [this](const Call& call) {
        beginStep(call);
        return std::nullopt;
    });
    router_.add("POST", "/v1/end", [this](const Call& call) {
        requireKeys(call.body, {});
        if (!host_.isOver())
            host_.command(LinkHost::endRun());
        return Response{status()};
    });
}

QJsonObject Service::status() const
{
    const Deliveries deliveries = gateway_.deliveries();
    return {{"state", host_.isOver() ? "ended" : (host_.isPaused() ? "paused" : "running")},
            {"lock_step", options_.isLockStep},
            {"time_s", toSeconds(context_.now())},
            {"duration_s", toSeconds(host_.duration())},
            {"phase", phaseNames.at(static_cast<int>(observation_.phase))},
            {"registered", observation_.registered()},
            {"waiting", observation_.waiting()},
            {"on_board", observation_.onBoard},
            {"heel_deg", observation_.heelDeg},
            {"pushed", QJsonObject{{"readings", deliveryJson(deliveries.readings)},
                                   {"notices", deliveryJson(deliveries.notices)}}}};
}

void Service::observe(const cardeck::Situation& situation, const cardeck::Signals& signalling)
{
    const std::size_t known = observation_.notices.size();
    observation_.update(situation, signalling);
    for (const PortNotice& notice : std::span(observation_.notices).subspan(known))
        gateway_.postNotice([notice] { return noticeXml(notice); });
    gateway_.pushReadings([frame = observation_.frame] {
        return QJsonDocument(frameJson(frame)).toJson(QJsonDocument::Compact);
    });
    if (step_)
        step_->readings.append(frameJson(observation_.frame));
}

void Service::beginStep(const Call& call)
{
    if (!options_.isLockStep)
        refuse(Status::Conflict, "the run keeps its own time; start it with lock_step on to ask for steps");
    if (step_)
        refuse(Status::Conflict, "another step is under way");
    requireKeys(call.body, {"ms"});
    const qint64 ms = call.body["ms"].toInteger();
    if (ms < cycleMs || ms > longestStepMs || ms % cycleMs != 0)
        refuse(Status::BadRequest,
               QStringLiteral("expected a multiple of %1, from %1 to %2").arg(cycleMs).arg(longestStepMs),
               "ms");
    step_ = Step{call.request.id, context_.now() + std::chrono::milliseconds(ms)};
}

void Service::answerStep()
{
    const qint64 after = std::exchange(noticesReturned_, std::ssize(observation_.notices));
    gateway_.answer(step_->request, {{{"status", status()},
                                      {"readings", step_->readings},
                                      {"notices", observation_.noticesAfter(after)}}});
    step_.reset();
    lastHeard_ = Clock::now();
}

void Service::checkClientIsAlive()
{
    if (host_.isPaused())
        lastHeard_ = Clock::now();
    if (options_.clientTimeout > Time{} && Clock::now() - lastHeard_ > options_.clientTimeout)
        throw std::runtime_error(QStringLiteral("no request came to %1 for %2 s")
                                     .arg(gateway_.url())
                                     .arg(toSeconds(options_.clientTimeout))
                                     .toStdString());
}

Pace Service::exchange()
{
    // The site and its sensors are known only after the first cycle, so requests wait for that.
    if (!observation_.signalling)
        return options_.isLockStep ? Pace::Advance : Pace::Free;
    if (step_ && context_.now() >= step_->end)
        answerStep();
    for (const Request& request : gateway_.takeRequests()) {
        if (std::optional<Response> response = router_.dispatch(request))
            gateway_.answer(request.id, std::move(*response));
        lastHeard_ = Clock::now();
    }
    if (!options_.isLockStep)
        return Pace::Free;
    if (step_)
        return Pace::Advance;
    checkClientIsAlive();
    return Pace::Hold;
}

Deliveries Service::close()
{
    if (step_ && host_.isOver())
        answerStep();
    return gateway_.close(host_.isOver() ? 1000ms : 50ms);
}

} // namespace simwright::http_api
