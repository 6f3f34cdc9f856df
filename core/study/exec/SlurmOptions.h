#pragma once

#include <simwright/Settings.h>

namespace simwright::study {

struct SlurmOptions {
    QStringList sbatch;
    int jobs = 1;
    /// 0 shares a batch evenly among the jobs.
    qint64 runsPerTask = 0;

    /// From a study's "slurm". A study file may come from anyone, so it may only ask for resources: options
    /// that name a command, a file or the environment throw InputError.
    static SlurmOptions from(const Settings& slurm);
};

} // namespace simwright::study
