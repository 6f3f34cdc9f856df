#pragma once

#include "core/study/report/StudyResults.h"

namespace simwright {

/// The study's scenarios, for a study that now lies in `folder`. Results may come from another machine, so a
/// file that is missing is looked for where it lay from the study.
study::Scenarios localScenarios(const study::Study& study, const QString& folder, const Registry& registry);

/// `target` with all that the study varies as the variant has it. The rest stays, and the study's own "set",
/// being the conditions of the test, is left out. Throws InputError if the variant does not fit.
QJsonObject withVariant(const Scenario& target, const study::Scenarios& scenarios,
                        const study::StudyResults& results, std::size_t variant, const Registry& registry);

} // namespace simwright
