#pragma once

#include "core/study/Search.h"

namespace simwright::study {

SearchMethod cmaesMethod();
SearchMethod nsga2Method();

} // namespace simwright::study
