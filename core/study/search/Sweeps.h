#pragma once

#include "core/study/Search.h"

// Methods whose variants are known from the start.
namespace simwright::study {

SearchMethod gridMethod();
SearchMethod randomMethod();
SearchMethod latinHypercubeMethod();

} // namespace simwright::study
