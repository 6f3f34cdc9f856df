#include "core/study/exec/SlurmOptions.h"

#include <QRegularExpression>

namespace simwright::study {

SlurmOptions SlurmOptions::from(const Settings& slurm)
{
    static const QStringList allowed{"account",  "begin",     "comment", "constraint",  "cpus-per-task",
                                     "exclude",  "exclusive", "gpus",    "gres",        "hint",
                                     "job-name", "licenses",  "mem",     "mem-per-cpu", "nice",
                                     "nodelist", "partition", "qos",     "reservation", "time",
                                     "time-min", "tmp"};
    static const QRegularExpression form("\\A--([a-z-]+)(=[^\\x00-\\x1f]+)?\\z");
    SlurmOptions options{{}, static_cast<int>(slurm.integer("jobs")), slurm.integer("runs_per_task")};
    for (const QJsonValue option : slurm.value("options").toArray()) {
        const QString place = "options." + QString::number(options.sbatch.size());
        const QRegularExpressionMatch match = form.match(option.toString());
        const QString name = match.captured(1);
        // Without its value, an option would take the next argument for one.
        if (!match.hasMatch() || (match.captured(2).isEmpty() && name != "exclusive"))
            throw InputError(
                slurm.problem(place, "write an option as one text, such as \"--partition=short\""));
        if (!allowed.contains(name))
            throw InputError(
                slurm.problem(place, "a study file may not give --" + name +
                                         "; pass it with --sbatch on the command line. A file may give " +
                                         allowed.join(", ")));
        options.sbatch.append(option.toString());
    }
    return options;
}

} // namespace simwright::study
