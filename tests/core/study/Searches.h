#pragma once

#include "core/run/Simulation.h"
#include "core/study/exec/Runner.h"
#include "tests/support/Files.h"

namespace simwright::testing {

inline Resources& studyResources()
{
    static const Registry registry({buildPath("testplugins/formula"), buildPath("lib/simwright/plugins")});
    static Resources resources(registry);
    return resources;
}

/// With no "scenario", it studies the formula world.
inline study::Study studyOf(const QByteArray& json, const QString& folder = "/")
{
    QJsonObject file = parseObject(json);
    if (!file.contains("scenario"))
        file["scenario"] = parseObject(R"({"world": {"type": "formula"}})");
    return study::openStudy({file, "a.study.json", folder}, studyResources());
}

struct Searched {
    std::vector<study::VariantResult> variants;
    study::Conclusion conclusion;

    const study::Finalist& best() const { return conclusion.front.at(conclusion.best.value()); }
    double bestValue(const QString& column) const
    {
        return best().found.variant.parameters[column].toDouble();
    }
};

/// Takes a study's search to its end in this process, with no folder and no workers.
inline Searched searchToEnd(const study::Study& study)
{
    const std::unique_ptr<study::Search> search = study::checkStudy(study, studyResources());
    Searched searched;
    while (const std::optional<study::Batch> batch = search->propose()) {
        for (std::size_t index = 0; index < batch->size; ++index) {
            study::VariantResult& variant = searched.variants.emplace_back();
            for (const qint64 seed : batch->seeds) {
                study::RunResult run{
                    {0, std::ssize(searched.variants), batch->stage, seed, batch->variantAt(index)}};
                Simulation simulation(study.scenarioOf(run.request, studyResources().registry()),
                                      studyResources());
                while (!simulation.isOver())
                    simulation.tick();
                run.summary = simulation.finish();
                run.status = run.summary.failures.isEmpty() ? study::Status::Ok : study::Status::Unmet;
                variant.add(run);
            }
            search->learn(variant);
        }
    }
    searched.conclusion = search->conclusion();
    return searched;
}

} // namespace simwright::testing
