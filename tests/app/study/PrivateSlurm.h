#pragma once

#include "tests/support/Files.h"

#include <QProcess>

namespace simwright::testing {

/// A Slurm cluster of one node on loopback, with its own configuration, munge key and socket. Its daemons run
/// as the test's user, and end with the test.
class PrivateSlurm {
public:
    static bool isInstalled();

    PrivateSlurm() = default;
    ~PrivateSlurm();

    /// False if the node does not come up: see `logs`.
    bool start();
    QString logs() const;

    /// What Slurm's commands need to find it.
    QStringList environment() const { return {"SLURM_CONF=" + folder_.path("slurm.conf")}; }
    /// A command's standard output.
    QString ask(const QString& command, const QStringList& arguments) const;
    /// A line for each task that waits or runs.
    QStringList queue(const QString& format) const;
    QList<quint16> ports() const { return ports_; }

private:
    void writeConfiguration();
    void launch(QProcess& daemon, const QString& name, const QStringList& arguments);

    Scratch folder_;
    QList<quint16> ports_;
    QProcess munge_;
    QProcess controller_;
    QProcess node_;
};

} // namespace simwright::testing
