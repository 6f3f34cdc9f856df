#include "app/workbench/studies/Applying.h"

#include "core/scenario/Path.h"
#include "core/scenario/ScenarioFiles.h"
#include "core/scenario/ScenarioSchema.h"

#include <QDir>

#include <set>

namespace simwright {
namespace {

Scenario withoutConditions(study::Scenarios scenarios, const study::Variant& variant,
                           const Registry& registry)
{
    Scenario tested = scenarios.build(variant, registry);
    study::Variant plain{variant.scenario};
    for (const study::Assignment& assignment : variant.assignments) {
        for (const QString& path : study::matchingPaths(tested.json, assignment.path))
            plain.assignments.push_back(
                {path, assignment.isPercent ? valueAt(tested.json, path) : assignment.value});
    }
    scenarios.fixed = {};
    try {
        return scenarios.build(plain, registry);
    } catch (const InputError&) {
        // The conditions add the very things that vary.
        return tested;
    }
}

/// A variant states only where it differs from the scenario, so it must also undo what another one has set.
std::vector<QString> variedPaths(const study::StudyResults& results, const Scenario& scenario)
{
    std::set<QString> patterns;
    for (const study::StudyResults::VariantRuns& each : results.variants) {
        for (const study::Assignment& assignment : each.variant->assignments)
            patterns.insert(assignment.path);
    }
    std::vector<QString> paths;
    for (const QString& pattern : patterns) {
        try {
            std::ranges::copy(study::matchingPaths(scenario.json, pattern), std::back_inserter(paths));
        } catch (const InputError&) {
            // Only another variant has such items.
        }
    }
    std::ranges::stable_sort(
        paths, {}, [](const QString& path) { return std::pair(path.count('.'), lastKey(path) != "type"); });
    return paths;
}

} // namespace

study::Scenarios localScenarios(const study::Study& study, const QString& folder, const Registry& registry)
{
    study::Scenarios scenarios = study.scenarios;
    const QDir origin(scenarios.folder);
    const auto relocate = [&](const QString& file) {
        const QString local = absoluteFile(origin.relativeFilePath(file), folder);
        return !QFile::exists(file) && QFileInfo(local).isFile() ? local : file;
    };
    for (auto& [name, base] : scenarios.bases)
        base.json = withFilesRelocated(base, registry, relocate);
    if (!origin.exists())
        scenarios.folder = folder;
    return scenarios;
}

QJsonObject withVariant(const Scenario& target, const study::Scenarios& scenarios,
                        const study::StudyResults& results, std::size_t variant, const Registry& registry)
{
    const study::Variant& chosen = *results.variants[variant].variant;
    const Scenario source = withoutConditions(scenarios, chosen, registry);
    if (scenarios.bases.size() > 1)
        return source.json;
    if (const QJsonValue world = valueAt(scenarios.bases.at({}).json, "world.type");
        valueAt(target.json, "world.type") != world &&
        valueAt(target.json, "world.type") != valueAt(source.json, "world.type"))
        throw InputError({}, {}, "it is of another world than the study's, which is " + world.toString());

    QJsonObject json = target.json;
    for (QString path : variedPaths(results, source)) {
        if (valueAt(json, path) == valueAt(source.json, path))
            continue;
        // A type comes with its own properties, and one number of a vector with the others.
        const QString parent = parentPath(path);
        const bool startsList = valueAt(source.json, parent).isArray() && !valueAt(json, parent).isArray();
        ScenarioSchema(registry, json).locate(path);
        if (lastKey(path) == "type" || startsList)
            path = parent;
        json = patched(json, {{path, valueAt(source.json, path)}});
    }
    return json;
}

} // namespace simwright
