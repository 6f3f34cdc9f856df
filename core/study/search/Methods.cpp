#include "core/study/search/Methods.h"

#include "core/registry/Suggestion.h"
#include "core/scenario/Validation.h"
#include "core/study/layout/FewestSensors.h"
#include "core/study/search/Optimisers.h"
#include "core/study/search/Sweeps.h"

namespace simwright::study {

const std::vector<SearchMethod>& searchMethods()
{
    static const std::vector<SearchMethod> methods{gridMethod(),  randomMethod(), latinHypercubeMethod(),
                                                   cmaesMethod(), nsga2Method(),  fewestSensorsMethod()};
    return methods;
}

const SearchMethod& methodOf(const Study& study)
{
    const QJsonValue given = study.settings.value("method");
    const QString type = (given.isObject() ? given["type"] : given).toString();
    QStringList types;
    for (const SearchMethod& method : searchMethods()) {
        if (method.type == type)
            return method;
        types.append(method.type);
    }
    const QString cause =
        type.isEmpty() ? QStringLiteral("the type is missing") : "there is no method '" + type + '\'';
    throw InputError(study.settings.problem("method", cause + suggestion(type, types)));
}

std::unique_ptr<Search> makeSearch(const Study& study, Resources& resources)
{
    const SearchMethod& method = methodOf(study);
    QJsonObject given = study.settings.value("method").toObject();
    given.remove("type");
    const Validated settings =
        validate(given, method.properties, {{}, study.file.source, study.file.folder}, "method");
    return method.make(study, settings.orThrow(), resources);
}

} // namespace simwright::study
