#pragma once

#include "racing/scr/Messages.h"
#include "racing/scr/UdpSocket.h"
#include "tests/support/Files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace simwright::testing {

namespace scr = racing::scr;

/// A scenario in which `drivers` race, with these settings of the world on top of one lap of the oval.
inline QByteArray raceScenario(const QJsonObject& settings, QJsonArray drivers)
{
    QJsonObject world{{"type", "racing"}, {"laps", 1}, {"analysis", QJsonObject{{"enabled", false}}}};
    for (auto setting = settings.begin(); setting != settings.end(); ++setting)
        world[setting.key()] = setting.value();
    for (qsizetype car = 0; car < drivers.size(); ++car) {
        QJsonObject driver = drivers[car].toObject();
        driver["id"] = QStringLiteral("car%1").arg(car + 1);
        drivers[car] = driver;
    }
    return QJsonDocument(QJsonObject{{"duration_s", 5000}, {"world", world}, {"strategies", drivers}})
        .toJson();
}

inline const QJsonObject simpleDriver{{"type", "simple_driver"}};

inline ProgramResult runRace(const QJsonObject& world, const QJsonArray& drivers = {simpleDriver},
                             const QStringList& environment = {})
{
    const Scratch scratch;
    return runCli({"run", scratch.write("race.sim.json", raceScenario(world, drivers)), "--json"},
                  environment);
}

/// NaN if there is none.
inline double metric(const ProgramResult& run, const QString& name)
{
    return run.json().value("metrics")[name].toDouble(qQNaN());
}

/// A run of the command line in which car1 waits for an SCR client, on a free port.
class ServedRace {
public:
    explicit ServedRace(const QJsonObject& world, QJsonObject client = {})
    {
        client["type"] = "scr_client";
        client["port"] = 0;
        process_.start(buildPath("bin/simwright-cli"),
                       {"run", scratch_.write("race.sim.json", raceScenario(world, {client})), "--json",
                        "--out", scratch_.path("out")});
        process_.setReadChannel(QProcess::StandardError);
        while (!process_.canReadLine() && process_.waitForReadyRead()) {
        }
        announcement_ = QString::fromUtf8(process_.readLine()).trimmed();
        if (port() == 0)
            throw std::runtime_error("no port in: " + announcement_.toStdString());
    }

    const QString& announcement() const { return announcement_; }
    std::uint16_t port() const { return announcement_.section("127.0.0.1:", 1).toUShort(); }
    QString recording() const { return scratch_.path("out/run.swrun"); }
    QProcess& process() { return process_; }

    ProgramResult finish()
    {
        process_.waitForFinished(120'000);
        const bool exited =
            process_.state() == QProcess::NotRunning && process_.exitStatus() == QProcess::NormalExit;
        return {exited ? process_.exitCode() : -1, QString::fromUtf8(process_.readAllStandardOutput()),
                QString::fromUtf8(process_.readAllStandardError())};
    }

private:
    Scratch scratch_;
    QProcess process_;
    QString announcement_;
};

class Client {
public:
    explicit Client(std::uint16_t port) : socket_(scr::UdpSocket::connectedTo({.port = port})) {}

    void send(std::string_view text) { socket_.send(text); }

    /// Empty if nothing comes.
    std::string receive(scr::Clock::duration patience = std::chrono::seconds(60))
    {
        for (const auto deadline = scr::Clock::now() + patience; scr::Clock::now() < deadline;) {
            socket_.wait(deadline);
            if (const auto datagram = socket_.receive())
                return std::string(datagram->text);
        }
        return {};
    }

    bool shakeHands(std::string_view init = "SCR")
    {
        send(init);
        return receive() == scr::identified;
    }

    racing::Sensors exchange(std::string_view action)
    {
        send(action);
        return scr::parseState(receive()).value().sensors;
    }

private:
    scr::UdpSocket socket_;
};

} // namespace simwright::testing

#define VERIFY_DONE(run) QVERIFY2((run).status == 0, qPrintable((run).err))
