#pragma once

#include "core/study/Search.h"

namespace simwright::study {

const std::vector<SearchMethod>& searchMethods();

/// The method that the study names. Throws InputError.
const SearchMethod& methodOf(const Study& study);

/// Throws InputError if the method's settings are bad, or do not suit the study.
std::unique_ptr<Search> makeSearch(const Study& study, Resources& resources);

} // namespace simwright::study
