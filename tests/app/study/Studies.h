#pragma once

#include "tests/support/Files.h"

#include <QProcess>

#include <memory>

namespace simwright::testing {

/// A study of the formula world in a folder of its own, run with simwright-cli.
class StudyFolder : public Scratch {
public:
    /// `keys` are the study's, but for its scenario. `environment` holds NAME=VALUE entries.
    explicit StudyFolder(const QByteArray& keys, QStringList environment = {});

    void writeStudy(const QByteArray& keys) const;
    /// `keys` are further ones of the world.
    void writeScenario(const QByteArray& keys = {}) const;

    /// With --json.
    ProgramResult run(const QString& out, const QStringList& options = {}) const;
    ProgramResult cli(const QStringList& arguments) const;
    /// Runs with an x of 5 or more wait until `openGate`.
    std::unique_ptr<QProcess> startWithGateShut(const QString& out, const QStringList& options = {}) const;
    void openGate() const;

    QByteArray results(const QString& out) const;
    /// One of results.csv, in which no cell up to that one may hold a comma.
    QStringList column(const QString& out, const QString& title) const;
    bool awaitRows(const QString& out, qsizetype rows) const;

private:
    QStringList arguments(const QString& out, const QStringList& options) const;

    QStringList environment_;
};

/// 30 runs, of which 15 pass a shut gate.
inline const QByteArray sweepKeys =
    R"("axes": [{"path": "world.x", "from": 0, "to": 9, "step": 1}], "seeds": 3, "objectives": [{"metric": "bowl"}])";
/// It comes to the gate after some generations.
inline const QByteArray optimiserKeys = R"("method": {"type": "cmaes", "generations": 6, "spread": 0.05},
    "axes": [{"path": "world.x", "from": 0, "to": 9}], "seeds": 2, "objectives": [{"metric": "noisy", "goal": "max"}])";

/// `environment` on top of the test's own.
QProcessEnvironment environmentWith(const QStringList& environment);
/// By their ids.
QList<qint64> childrenOf(qint64 process);
bool isRunning(qint64 process);

} // namespace simwright::testing
