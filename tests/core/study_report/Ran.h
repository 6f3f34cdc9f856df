#pragma once

#include "core/study/report/ResultsReader.h"
#include "tests/support/Files.h"

namespace simwright::testing {

/// A study of the world of closed forms, as the command line leaves it.
struct Ran {
    /// `keys` are those of a study, without braces.
    explicit Ran(const QByteArray& keys)
    {
        const QString file = scratch.write(
            "a.study.json", R"({"scenario": {"duration_s": 1, "world": {"type": "formula"}}, )" + keys + '}');
        command = runCli({"study", file, "--out", folder}, {"SIMWRIGHT_PLUGIN_PATH=" + plugins});
        results = study::ResultsReader(folder, resources).read();
    }

    QString report() const { return QString::fromUtf8(contentsOf(folder + "/report.html")); }

    Scratch scratch;
    QString folder = scratch.path("out");
    QString plugins = buildPath("testplugins/formula");
    Registry registry{{plugins}};
    Resources resources{registry};
    ProgramResult command;
    std::shared_ptr<const study::StudyResults> results;
};

} // namespace simwright::testing
